// Vectors of floats. Every lane is worked on alone, so results do not depend on their number.
#pragma once

#include <stdint.h>

enum {
#ifdef __AVX512F__
    VECTOR_FLOATS = 16,
#elif defined __AVX__
    VECTOR_FLOATS = 8,
#else
    VECTOR_FLOATS = 4,
#endif
    // Positions go through the network this many at a time, so each weight is fetched less often.
    GROUP = 4,
};

typedef float FloatVector __attribute__((vector_size(VECTOR_FLOATS * sizeof(float)), may_alias));
typedef int32_t VectorMask __attribute__((vector_size(VECTOR_FLOATS * sizeof(float))));

// The lanes that start at an aligned float.
#define VECTOR_AT(first) (*(FloatVector *)&(first))
// `value` in the lanes where `test` is positive, and zero in the others.
#define WHERE_POSITIVE(test, value) ((FloatVector)((VectorMask)(value) & ((test) > 0)))
#define UNROLL _Pragma("GCC unroll 16")
#define INLINE static inline __attribute__((always_inline))

// products[GROUP][width] = inputs[GROUP][count] x weights[count][width]
INLINE void simd_multiply(const float *inputs, int count, const float *weights, int width,
                          float *products) {
    for (int column = 0; column < width; column += 2 * VECTOR_FLOATS) {
        FloatVector left[GROUP] = {0};
        FloatVector right[GROUP] = {0};
        for (int input = 0; input < count; input++) {
            const float *row = &weights[input * width + column];
            UNROLL
            for (int member = 0; member < GROUP; member++) {
                left[member] += inputs[member * count + input] * VECTOR_AT(row[0]);
                right[member] += inputs[member * count + input] * VECTOR_AT(row[VECTOR_FLOATS]);
            }
        }
        UNROLL
        for (int member = 0; member < GROUP; member++) {
            VECTOR_AT(products[member * width + column]) = left[member];
            VECTOR_AT(products[member * width + column + VECTOR_FLOATS]) = right[member];
        }
    }
}
