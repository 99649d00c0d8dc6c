// The 3D pyramid in Jolt Physics, with its default settings, on one thread.
// Usage: jolt LAYERS STEPS. It prints the nanoseconds of a step while standing
// and while collapsing, and how far the top cube had strayed while it stood.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace JPH;

enum : ObjectLayer { still, moving, layerCount };

static double nanoseconds() {
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  const int layers = atoi(arguments[1]), steps = atoi(arguments[2]);
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();

  BroadPhaseLayerInterfaceTable trees(layerCount, layerCount);
  trees.MapObjectToBroadPhaseLayer(still, BroadPhaseLayer(still));
  trees.MapObjectToBroadPhaseLayer(moving, BroadPhaseLayer(moving));
  ObjectLayerPairFilterTable pairs(layerCount);
  pairs.EnableCollision(moving, still);
  pairs.EnableCollision(moving, moving);
  ObjectVsBroadPhaseLayerFilterTable treeFilter(trees, layerCount, pairs, layerCount);
  PhysicsSystem world;
  world.Init(16384, 0, 65536, 32768, trees, treeFilter, pairs);
  world.SetGravity(Vec3(0, -10, 0));

  BodyInterface &bodies = world.GetBodyInterfaceNoLock();
  auto add = [&](const Shape *shape, RVec3 position, bool dynamic) {
    BodyCreationSettings settings(shape, position, Quat::sIdentity(), dynamic ? EMotionType::Dynamic : EMotionType::Static, dynamic ? moving : still);
    settings.mFriction = 0.6f;
    settings.mAllowSleeping = false;
    return bodies.CreateAndAddBody(settings, dynamic ? EActivation::Activate : EActivation::DontActivate);
  };
  add(new BoxShape(Vec3(1000, 1, 1000)), RVec3(0, -1, 0), false);
  RefConst<Shape> cube = new BoxShape(Vec3::sReplicate(0.5f));
  std::vector<BodyID> cubes;
  for (int layer = 0; layer < layers; layer++) {
    const int side = layers - layer;
    auto across = [&](int i) { return (2 * i + 1 - side) * 0.625f; };
    for (int i = 0; i < side * side; i++) cubes.push_back(add(cube, RVec3(across(i % side), layer + 0.5f, across(i / side)), true));
  }
  world.OptimizeBroadPhase();

  TempAllocatorImpl scratch(128 << 20);
  JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
  auto perStep = [&] {
    const double start = nanoseconds();
    for (int i = 0; i < steps; i++) {
      if (world.Update(1.0f / 60, 1, &scratch, &jobs) != EPhysicsUpdateError::None) exit(1);
    }
    return (nanoseconds() - start) / steps;
  };
  perStep();
  const double standing = perStep();
  const double strayed = (bodies.GetPosition(cubes.back()) - RVec3(0, layers - 0.5f, 0)).Length();
  for (BodyID id : cubes) {
    const RVec3 at = bodies.GetPosition(id);
    if (at.GetY() < 5) bodies.SetLinearAndAngularVelocity(id, Vec3(at.GetX(), 0, at.GetZ()), Vec3::sZero());
  }
  printf("%f %f %f\n", standing, perStep(), strayed);
}
