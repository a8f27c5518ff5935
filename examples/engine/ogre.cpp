// eddy in Ogre: flies over streamed terrain to a ball that smoke blows past, and writes ogre.png.
// It then checks the engine's vertex buffers against the field, and that the smoke went around the ball.
#include "ogre/terrain.hpp"
#include "ogre/wind.hpp"

#include <cstdio>

namespace {

using Ogre::Vector3;

Vector3 above_ground(float x, float z, float lift) { return {x, scene::height(x, z) + lift, z}; }

Ogre::RenderWindow& open_window(Ogre::Root& root) {
    for (const char* plugin : {"RenderSystem_GL", "Plugin_ParticleFX", "Codec_STBI"})
        root.loadPlugin(std::string(EDDY_OGRE_PLUGINS "/") + plugin);
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    const Ogre::NameValuePairList options{{"FSAA", "4"}};
    return *root.createRenderWindow("eddy", 960, 540, false, &options);
}

void add_daylight(Ogre::SceneManager& manager, Ogre::Viewport& view) {
    const Ogre::ColourValue sky(0.5F, 0.64F, 0.8F);
    view.setBackgroundColour(sky);
    manager.setFog(Ogre::FOG_LINEAR, sky, 0, 110, 380);
    manager.setAmbientLight(Ogre::ColourValue(0.3F, 0.33F, 0.4F));
    Ogre::SceneNode* sun = manager.getRootSceneNode()->createChildSceneNode();
    Ogre::Light* light = manager.createLight();
    light->setType(Ogre::Light::LT_DIRECTIONAL);
    sun->attachObject(light);
    sun->setDirection(0.75F, -0.55F, -0.25F);
}

void add_ball(Ogre::SceneManager& manager, const Ogre::Sphere& ball) {
    const auto material = Ogre::MaterialManager::getSingleton().create("ball", Ogre::RGN_DEFAULT);
    material->setAmbient(0.75F, 0.25F, 0.15F);
    material->setDiffuse(0.75F, 0.25F, 0.15F, 1);
    Ogre::Entity* entity = manager.createEntity(Ogre::SceneManager::PT_SPHERE);
    entity->setMaterial(material);
    Ogre::SceneNode* node = manager.getRootSceneNode()->createChildSceneNode(ball.getCenter());
    node->setScale(Vector3(ball.getRadius() / 50)); // Ogre's sphere has a radius of 50.
    node->attachObject(entity);
}

/// A white dot that fades towards its rim.
Ogre::TexturePtr soft_dot() {
    constexpr Ogre::uint32 side = 16;
    std::vector<Ogre::ColourValue> texels;
    for (Ogre::uint32 i = 0; i < side * side; ++i) {
        const float from_centre = length(eddy::vec<float, 2>(i % side, i / side) - 7.5F);
        texels.emplace_back(1.0F, 1.0F, 1.0F, 1 - eddy::smoothstep(0.0F, 7.5F, from_centre));
    }
    Ogre::Image image;
    image.loadDynamicImage(reinterpret_cast<Ogre::uchar*>(texels.data()), side, side, Ogre::PF_FLOAT32_RGBA);
    return Ogre::TextureManager::getSingleton().loadImage("dot", Ogre::RGN_DEFAULT, image);
}

Ogre::ParticleSystem& add_smoke(Ogre::SceneManager& manager, const Vector3& source) {
    const auto material = Ogre::MaterialManager::getSingleton().create("smoke", Ogre::RGN_DEFAULT);
    material->setLightingEnabled(false);
    material->setDepthWriteEnabled(false);
    material->setSceneBlending(Ogre::SBT_TRANSPARENT_ALPHA);
    material->getTechnique(0)->getPass(0)->createTextureUnitState()->setTexture(soft_dot());

    Ogre::ParticleSystem& smoke = *manager.createParticleSystem(16000); // Ogre draws at most 2^14.
    smoke.setMaterialName("smoke");
    smoke.setDefaultDimensions(1.5F, 1.5F);
    Ogre::ParticleEmitter& emitter = *smoke.addEmitter("Ellipsoid");
    emitter.setParameterList({{"width", "1"}, {"height", "7"}, {"depth", "3"}});
    emitter.setPosition(source);
    emitter.setParticleVelocity(0);
    emitter.setEmissionRate(2000);
    emitter.setTimeToLive(6, 9);
    emitter.setColour(Ogre::ColourValue(1, 1, 1, 0.13F));
    smoke.addAffector("Wind");
    manager.getRootSceneNode()->attachObject(&smoke);
    return smoke;
}

/// Reads a chunk back from the renderer. Heights must be the point call's, and normals those of differences in double.
int wrong_vertices(const Ogre::Entity& chunk) {
    const Ogre::VertexData& data = *chunk.getMesh()->getSubMesh(0)->vertexData;
    const auto buffer = data.vertexBufferBinding->getBuffer(0);
    std::vector<float> floats(buffer->getSizeInBytes() / sizeof(float));
    buffer->readData(0, buffer->getSizeInBytes(), floats.data());
    int wrong = 0;
    for (std::size_t i = 0; i < floats.size(); i += buffer->getVertexSize() / sizeof(float)) {
        const Vector3 p(&floats[i]);
        const auto rise = [&](double dx, double dz) {
            return static_cast<float>(scene::height(p.x + dx, p.z + dz) - scene::height(p.x - dx, p.z - dz));
        };
        const Vector3 normal = Vector3(-rise(1e-3, 0), 2e-3F, -rise(0, 1e-3)).normalisedCopy();
        if (p.y != scene::height(p.x, p.z) || !normal.positionEquals(Vector3(&floats[i + 3]), 1e-3F)) ++wrong;
    }
    return wrong;
}

} // namespace

int main() {
    const Ogre::Sphere ball(above_ground(300, 0, 36), 9);
    scene::wind_factory wind(ball);
    Ogre::LogManager logs;
    logs.createLog("ogre.log", true, false, true);
    Ogre::Root root("", "", "");
    Ogre::RenderWindow& window = open_window(root);
    Ogre::ParticleSystemManager::getSingleton().addAffectorFactory(&wind);

    Ogre::SceneManager& manager = *root.createSceneManager();
    Ogre::Camera* camera = manager.createCamera("camera");
    camera->setNearClipDistance(1);
    camera->setAutoAspectRatio(true);
    Ogre::SceneNode* eye = manager.getRootSceneNode()->createChildSceneNode();
    eye->attachObject(camera);
    eye->pitch(Ogre::Degree(-13));
    add_daylight(manager, *window.addViewport(camera));
    add_ball(manager, ball);
    Ogre::ParticleSystem& smoke = add_smoke(manager, ball.getCenter() - Vector3(30, 2.5F, 0));
    scene::terrain ground(manager);

    for (float to_go = 300; to_go >= 0; to_go -= 60) {
        eye->setPosition(ball.getCenter() + Vector3(12 - to_go, 16, 70));
        ground.follow(eye->getPosition());
        smoke.fastForward(1.7F, 0.05F);
        root.renderOneFrame(0);
    }
    window.update(false); // This leaves the picture in the back buffer, from where it is read.
    window.writeContentsToFile("ogre.png");

    int wrong = 0;
    for (const auto& [at, chunk] : ground.chunks()) wrong += wrong_vertices(*chunk);
    int inside = 0;
    int past = 0;
    for (const Ogre::Particle* particle : smoke._getActiveParticles()) {
        inside += particle->mPosition.distance(ball.getCenter()) < 0.99F * ball.getRadius() ? 1 : 0;
        past += particle->mPosition.x > ball.getCenter().x + ball.getRadius() ? 1 : 0;
    }
    std::printf("%zu chunks have %d wrong vertices. Of %zu particles, %d are past the ball and %d are inside it.\n",
                ground.chunks().size(), wrong, smoke.getNumParticles(), past, inside);
    constexpr std::size_t across = 2 * scene::terrain::reach + 1;
    return ground.chunks().size() == across * across && wrong == 0 && past > 5000 && inside == 0 ? 0 : 1;
}
