/* Fixed-point numbers, vectors and random numbers, with the same bits as Go's kit/fixed and kit/rng on
 * every compiler and CPU. They need no library, and use no floating point except to convert. */
#ifndef LOCKSTEP_FIXED_H
#define LOCKSTEP_FIXED_H

#include "lockstep_number.h"
#include "lockstep_random.h"
#include "lockstep_vector.h"

#endif
