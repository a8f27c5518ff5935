// The vectors of Eigen, Bullet and Ogre, from their own headers.
#include "vector_check.hpp"

#include <Eigen/Core>
#include <LinearMath/btVector3.h>
#include <OgreVector.h>

using eddy::vec;
using support::check_vector;
using support::swirl;

TEST_CASE("the vectors of Eigen, Bullet and Ogre go in and out") {
    const auto read = [](const auto& v) { return vec{v[0], v[1], v[2]}; };
    check_vector<Eigen::Vector3f, float>(read);
    check_vector<Eigen::Vector3d, double>(read);
    check_vector<btVector3, btScalar>(read);
    check_vector<Ogre::Vector3, Ogre::Real>(read);
}

TEST_CASE("a vector's size is its own, whatever accessors it has") {
    STATIC_REQUIRE(eddy::vector_traits<Eigen::Vector2f>::size == 2);
    STATIC_REQUIRE(eddy::vector_traits<Eigen::RowVector4d>::size == 4);
    STATIC_REQUIRE(eddy::vector_traits<btVector4>::size == 4);
    STATIC_REQUIRE(eddy::vector_traits<Ogre::Vector2>::size == 2);
    STATIC_REQUIRE(!eddy::vector<Eigen::Matrix2f>);
    STATIC_REQUIRE(!eddy::vector<Eigen::VectorXf>);
}

TEST_CASE("Eigen's expressions and views are points, and are never written to") {
    Eigen::Vector4f stored(0.25F, 0.5F, 0.75F, 1);
    const Eigen::Vector3f from_view = swirl(stored.head<3>());
    const Eigen::Vector3f from_map = swirl(Eigen::Map<Eigen::Vector3f>(stored.data()));
    const Eigen::Vector3f from_product = swirl(stored.head<3>() * 2);
    CHECK(stored == Eigen::Vector4f(0.25F, 0.5F, 0.75F, 1));
    CHECK(from_view.y() == swirl(0.25F, 0.5F, 0.75F).y);
    CHECK(from_map == from_view);
    CHECK(from_product.z() == swirl(0.5F, 1.0F, 1.5F).z);
}
