// Terrain that follows the camera, as one Ogre mesh for each square chunk.
#pragma once

#include <Ogre.h>
#include <eddy/eddy.hpp>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace scene {

/// The height of the ground at x and z.
inline constexpr auto height =
    eddy::fbm(eddy::simplex{.seed = 11}, {.octaves = 7, .frequency = 1.0 / 260, .amplitude = 44, .gain = 0.44});

class terrain {
public:
    static constexpr int cells = 32; ///< Along a chunk's side. Neighbours share their last row of vertices.
    static constexpr int side = cells + 1;
    static constexpr int spacing = 2;
    static constexpr int reach = 6; ///< How many chunks are kept in each direction from the camera's.

    using place = std::pair<int, int>;

    explicit terrain(Ogre::SceneManager& manager) : manager_(manager) {
        const auto material = Ogre::MaterialManager::getSingleton().create("ground", Ogre::RGN_DEFAULT);
        material->getTechnique(0)->getPass(0)->setVertexColourTracking(Ogre::TVC_AMBIENT | Ogre::TVC_DIFFUSE);
    }

    /// Drops the chunks that are out of reach, and makes those that have come within it.
    void follow(const Ogre::Vector3& eye) {
        const int x = Ogre::Math::IFloor(eye.x / (cells * spacing));
        const int z = Ogre::Math::IFloor(eye.z / (cells * spacing));
        std::erase_if(chunks_, [&](const auto& chunk) {
            const auto& [at, entity] = chunk;
            if (std::abs(at.first - x) <= reach && std::abs(at.second - z) <= reach) return false;
            Ogre::MeshManager::getSingleton().remove(entity->getMesh());
            manager_.destroyEntity(entity);
            return true;
        });
        for (int i = x - reach; i <= x + reach; ++i) {
            for (int k = z - reach; k <= z + reach; ++k) {
                if (!chunks_.contains({i, k})) chunks_[{i, k}] = make_chunk({i, k});
            }
        }
    }

    const std::map<place, Ogre::Entity*>& chunks() const { return chunks_; }

private:
    Ogre::Entity* make_chunk(place at) {
        // One pass gives the heights and their exact slopes, so normals need no neighbours and have no seams.
        const eddy::grid<2> samples{.size = side, .step = spacing, .first = {at.first * cells, at.second * cells}};
        std::vector<eddy::value_gradient<float, Ogre::Vector2>> ground(samples.count());
        eddy::evaluate(eddy::with_gradient(height), samples, ground);

        const Ogre::ColourValue grass(0.3F, 0.46F, 0.2F);
        const Ogre::ColourValue rock(0.5F, 0.44F, 0.37F);
        Ogre::ManualObject shape("chunk");
        shape.begin("ground");
        for (int i = 0; const auto& [y, slope] : ground) {
            shape.position(samples.coordinate(0, i % side), y, samples.coordinate(1, i / side));
            shape.normal(Ogre::Vector3(-slope.x, 1, -slope.y).normalisedCopy());
            shape.colour(Ogre::Math::lerp(grass, rock, eddy::smoothstep(0.45F, 0.85F, slope.length())));
            ++i;
        }
        for (unsigned row = 0; row < cells; ++row) {
            for (unsigned i = row * side; i < row * side + cells; ++i) shape.quad(i, i + side, i + side + 1, i + 1);
        }
        shape.end();
        Ogre::Entity* entity =
            manager_.createEntity(shape.convertToMesh(std::to_string(at.first) + ' ' + std::to_string(at.second)));
        manager_.getRootSceneNode()->attachObject(entity);
        return entity;
    }

    Ogre::SceneManager& manager_;
    std::map<place, Ogre::Entity*> chunks_;
};

} // namespace scene
