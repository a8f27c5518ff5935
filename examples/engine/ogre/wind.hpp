// A particle affector that carries Ogre's particles along in a wind, which parts around a ball.
#pragma once

#include <Ogre.h>
#include <OgreParticleAffectorFactory.h>
#include <eddy/eddy.hpp>

#include <vector>

namespace scene {

class wind_affector : public Ogre::ParticleAffector {
public:
    wind_affector(Ogre::ParticleSystem* system, const Ogre::Sphere& ball) : ParticleAffector(system), ball_(ball) {
        mType = "Wind";
    }

    void _affectParticles(Ogre::ParticleSystem* system, Ogre::Real dt) override {
        // Ogre keeps its particles in a list, so they are gathered for the batch.
        positions_.clear();
        for (const Ogre::Particle* particle : system->_getActiveParticles()) positions_.push_back(particle->mPosition);

        const eddy::vec<float, 3> breeze{12, 1, 0};
        constexpr auto eddies = eddy::with_speed(eddy::scale(eddy::perlin{.seed = 4}, 1.0 / 12), 1.6);
        const auto gusts = eddy::scroll(eddies, breeze, time_);
        const eddy::sphere ball{ball_.getCenter(), ball_.getRadius()};
        const auto wind =
            eddy::curl(eddy::boundary(eddy::uniform_wind(breeze) + gusts, ball, {.width = ball_.getRadius()}));
        eddy::advect(wind, positions_, {.dt = dt, .method = eddy::integrator::rk4});
        time_ += dt;

        auto moved = positions_.begin();
        for (Ogre::Particle* particle : system->_getActiveParticles()) particle->mPosition = *moved++;
    }

private:
    Ogre::Sphere ball_;
    float time_ = 0;
    std::vector<Ogre::Vector3> positions_;
};

/// Once it is given to the ParticleSystemManager, `addAffector("Wind")` works.
class wind_factory : public Ogre::ParticleAffectorFactory {
public:
    explicit wind_factory(const Ogre::Sphere& ball) : ball_(ball) {}

    Ogre::String getName() const override { return "Wind"; }
    Ogre::ParticleAffector* createAffector(Ogre::ParticleSystem* system) override {
        return mAffectors.emplace_back(new wind_affector(system, ball_));
    }

private:
    Ogre::Sphere ball_;
};

} // namespace scene
