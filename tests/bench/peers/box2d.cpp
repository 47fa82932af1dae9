/* scenes/rigid.lua on Box2D 2.4 at its usual 8 and 3 iterations, with 100 pixels to the metre and sleeping
 * off. rigid.h gives the arguments. */
#include <box2d/box2d.h>

#include "rigid.h"

static const float METRE = 100;
static b2World *world;
static b2Body *ground, *bodies[MOST_BODIES];
static int body_count;

static b2Vec2 metres(double x, double y) {
    return b2Vec2(x / METRE, y / METRE);
}

static b2Fixture *add_shape(b2Body *body, Box box) {
    b2Vec2 half = metres(box.width / 2, box.height / 2);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y, metres(box.x, box.y), 0);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1 / (4 * half.x * half.y);
    fixture.friction = FRICTION;
    return body->CreateFixture(&fixture);
}

static void add_solid(const Box *boxes, int count, double spin) {
    b2BodyDef definition;
    definition.type = spin ? b2_kinematicBody : b2_staticBody;
    definition.angularVelocity = spin;
    b2Body *body = world->CreateBody(&definition);
    for (int i = 0; i < count; i++) add_shape(body, boxes[i]);
}

static void add_box(Box box, bool collides) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = metres(box.x, box.y);
    b2Body *body = bodies[body_count++] = world->CreateBody(&definition);
    b2Fixture *shape = add_shape(body, {0, 0, box.width, box.height});
    if (collides) return;
    /* It keeps the shape's mass, and leaves the broad phase. */
    b2MassData mass;
    body->GetMassData(&mass);
    body->DestroyFixture(shape);
    body->SetMassData(&mass);
}

static void add_hinge(int a, int b, double x, double y) {
    b2RevoluteJointDef joint;
    joint.Initialize(b == WORLD ? ground : bodies[b], bodies[a], metres(x, y));
    world->CreateJoint(&joint);
}

static State state_of(int body) {
    b2Vec2 at = bodies[body]->GetPosition();
    return {at.x * METRE, at.y * METRE, bodies[body]->GetAngle(),
            bodies[body]->GetLinearVelocity().Length() * METRE};
}

static void step(void) {
    world->Step(1.0f / 60, 8, 3);
}

int main(int argc, char **argv) {
    world = new b2World(metres(0, GRAVITY));
    world->SetAllowSleeping(false);
    b2BodyDef fixed;
    ground = world->CreateBody(&fixed);
    return play_rigid(read_arguments(argc, argv)) ? 0 : 2;
}
