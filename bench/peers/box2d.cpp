// The pyramid of ../physics.go in Box2D 2.4, with its recommended 8 and 3 iterations.
// Usage: box2d ROWS STEPS. Prints the four numbers of a pyramidResult.
#include <box2d/box2d.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

static double nanosecondsPerStep(b2World &world, int steps) {
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; step++) world.Step(1.0f / 60, 8, 3);
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / steps;
}

static b2Body *addBox(b2World &world, b2BodyType type, b2Vec2 position, b2Vec2 half) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  b2PolygonShape box;
  box.SetAsBox(half.x, half.y);
  b2Body *body = world.CreateBody(&def);
  body->CreateFixture(&box, 1)->SetFriction(0.6f);
  return body;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  const int rows = std::atoi(argv[1]), steps = std::atoi(argv[2]);
  b2World world({0, -10});
  world.SetAllowSleeping(false);
  b2Body *top = addBox(world, b2_staticBody, {0, -5}, {1000, 5});
  for (int row = 0; row < rows; row++) {
    for (int i = 0; i < rows - row; i++) {
      top = addBox(world, b2_dynamicBody, {i - (rows - row - 1) / 2.0f, row + 0.5f}, {0.5f, 0.5f});
    }
  }

  nanosecondsPerStep(world, steps);
  const double standing = nanosecondsPerStep(world, steps);
  const b2Vec2 end = top->GetPosition();
  for (b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
    if (body->GetPosition().y < 5) body->SetLinearVelocity({body->GetPosition().x, 0});
  }
  std::printf("%f %f %f %f\n", standing, nanosecondsPerStep(world, steps), end.x, end.y);
}
