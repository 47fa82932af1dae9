/* The end of the contact solver's step: what the bodies touch, their new state in the scene, and how they
 * appear to the solvers that follow. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/guests.h"

/* Logs the contacts, but those that the arcade solver will find for its guests, and sets the bodies' sides.
 */
void outcome_log(ContactFinder *finder, ContactLog *log);

/* Logs a contact again as it was. */
void outcome_log_again(const RigidContact *contact, ContactLog *log, double seconds);

/* Moves the pairs that only report overlaps, and have a turned or an owned body, to `sensor_pairs`. Of the
 * rest, it leaves the broad phase those that another solver needs. */
void outcome_share_pairs(const RigidBodies *bodies, BroadPhase *broad, Pairs *sensor_pairs);

/* Writes the owned bodies back to the scene, and turns the kinematic ones that spin. From then on each is a
 * kinematic body that goes straight from where it was to where it is. Returns whether the other solvers have
 * anything left to do. */
bool outcome_store(Guests *guests, BroadPhase *broad);
