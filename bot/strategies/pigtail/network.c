#include "bot/strategies/pigtail/network.h"

#include <math.h>
#include <string.h>

static const char FILE_HEAD[] = "parlor pigtail network 1\n";
static const float STEPS_PER_UNIT = 4096;
enum {
    FILE_HEAD_BYTES = sizeof FILE_HEAD - 1,
    FILE_BYTES = FILE_HEAD_BYTES + NETWORK_WEIGHTS * sizeof(int16_t),
};

GBytes *network_pack(const Network *network) {
    GByteArray *file = g_byte_array_sized_new(FILE_BYTES);
    g_byte_array_append(file, (const uint8_t *)FILE_HEAD, FILE_HEAD_BYTES);
    for (int index = 0; index < NETWORK_WEIGHTS; index++) {
        long steps = lrintf(((const float *)network)[index] * STEPS_PER_UNIT);
        int16_t stored = GINT16_TO_LE(CLAMP(steps, INT16_MIN, INT16_MAX));
        g_byte_array_append(file, (const uint8_t *)&stored, sizeof stored);
    }
    return g_byte_array_free_to_bytes(file);
}

bool network_unpack(const void *bytes, size_t size, Network *network) {
    if (size != FILE_BYTES || memcmp(bytes, FILE_HEAD, FILE_HEAD_BYTES) != 0)
        return false;
    const char *weights = (const char *)bytes + FILE_HEAD_BYTES;
    for (size_t index = 0; index < NETWORK_WEIGHTS; index++) {
        int16_t stored;
        memcpy(&stored, weights + index * sizeof stored, sizeof stored);
        ((float *)network)[index] = (float)GINT16_FROM_LE(stored) / STEPS_PER_UNIT;
    }
    return true;
}

int network_stage(const Position *position) {
    static const uint8_t stage_by_pair[PIGTAIL_CARDS / 2] = {0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6,
                                                             6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7};
    return stage_by_pair[(position_total(position->deck) - 1) / 2];
}

static void find_rows(const Position *position, int *rows) {
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        *rows++ = network_suit_row(position, suit);
    int deck = position_total(position->deck);
    int mine = position_total(position->mine);
    int theirs = position_total(position->theirs);
    int pile = PIGTAIL_CARDS - deck - mine - theirs;
    *rows++ = SUIT_ROWS + deck - 1;

    int first = SUIT_ROWS + PIGTAIL_CARDS;
    int counts[] = {mine, theirs, pile};
    for (int index = 0; index < 3; index++, first += COUNT_ROWS)
        *rows++ = first + MIN(counts[index], COUNT_ROWS - 1);
    // The mover's lead: as it stands, and if either seat takes the pile.
    int leads[] = {theirs - mine, theirs - mine - pile, theirs - mine + pile};
    for (int index = 0; index < 3; index++, first += LEAD_ROWS)
        *rows++ = first + CLAMP(leads[index] + LEAD_ROWS / 2, 0, LEAD_ROWS - 1);
}

INLINE void first_layer(const Network *network, int member, Activations *seen) {
    const float *rows[ACTIVE_ROWS];
    UNROLL
    for (int row = 0; row < ACTIVE_ROWS; row++)
        rows[row] = network->rows[seen->rows[member][row]];
    for (int unit = 0; unit < GATES; unit += VECTOR_FLOATS) {
        FloatVector gate = VECTOR_AT(rows[0][unit]);
        FloatVector signal = VECTOR_AT(rows[0][GATES + unit]);
        UNROLL
        for (int row = 1; row < ACTIVE_ROWS; row++) {
            gate += VECTOR_AT(rows[row][unit]);
            signal += VECTOR_AT(rows[row][GATES + unit]);
        }
        VECTOR_AT(seen->sums[member][unit]) = gate;
        VECTOR_AT(seen->sums[member][GATES + unit]) = signal;
        VECTOR_AT(seen->gated[member][unit]) = WHERE_POSITIVE(gate, gate * signal);
    }
}

INLINE void hidden_layer(const void *inputs, int count, const void *weights, const float *bias,
                         float outputs[GROUP][HIDDEN]) {
    simd_multiply(inputs, count, weights, HIDDEN, (float *)outputs);
    for (int member = 0; member < GROUP; member++) {
        for (int unit = 0; unit < HIDDEN; unit += VECTOR_FLOATS) {
            FloatVector sum = VECTOR_AT(outputs[member][unit]) + VECTOR_AT(bias[unit]);
            VECTOR_AT(outputs[member][unit]) = WHERE_POSITIVE(sum, sum);
        }
    }
}

INLINE float last_layer(const float *inputs, const float *weights) {
    float sums[4] = {0};
    for (int unit = 0; unit < HIDDEN; unit += 4)
        for (int part = 0; part < 4; part++)
            sums[part] += inputs[unit + part] * weights[unit + part];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

// Close to tanh, but it reaches -1 and 1, and needs no library whose rounding could differ.
static float squash(float sum) {
    float clamped = CLAMP(sum, -3.0F, 3.0F);
    return clamped * (27 + clamped * clamped) / (27 + 9 * clamped * clamped);
}

void network_run(const Network *network, const Position *positions, int count, Activations *seen) {
    for (int member = 0; member < count; member++)
        find_rows(&positions[member], seen->rows[member]);
    for (int member = 0; member < count; member++)
        first_layer(network, member, seen);
    for (int member = count; member < GROUP; member++)
        memset(seen->gated[member], 0, sizeof seen->gated[member]);

    const Stage *stage = &network->stages[network_stage(positions)];
    hidden_layer(seen->gated, GATES, stage->second, stage->second_bias, seen->second);
    hidden_layer(seen->second, HIDDEN, stage->third, stage->third_bias, seen->third);
    for (int member = 0; member < count; member++)
        seen->values[member] = squash(last_layer(seen->third[member], stage->last));
}

void network_value(const Network *network, const Position *positions, int count, float *values) {
    if (count == 0)
        return;
    bool ended = position_total(positions->deck) == 0;
    Activations seen;
    if (!ended)
        network_run(network, positions, count, &seen);
    for (int member = 0; member < count; member++)
        values[member] = ended ? position_final_value(&positions[member]) : seen.values[member];
}
