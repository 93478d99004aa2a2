#include "client/games/sheep/grid.h"

#include <glib.h>

static void place(SheepGrid *grid, int x, int y, Cell thing) {
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height)
        return;
    Cell *cell = &grid->cells[y][x];
    bool threatened = cell->threatened || thing.threatened;
    if (thing.kind >= cell->kind)
        *cell = thing;
    cell->threatened = threatened;
}

SeatSet sheep_grid_company(const Parlor__SheepView *view, int seat) {
    SeatSet company = 0;
    for (size_t other = 0; other < MIN(view->n_sheep, MAX_SEATS); other++) {
        const Parlor__SheepAnimal *sheep = view->sheep[other];
        if (sheep->alive && sheep->x == view->sheep[seat]->x && sheep->y == view->sheep[seat]->y)
            company |= SEAT_BIT(other);
    }
    return company;
}

static void place_sheep(SheepGrid *grid, const Parlor__SheepView *view, int seat) {
    const Parlor__SheepAnimal *sheep = view->sheep[seat];
    if (sheep->alive || sheep->caught)
        place(grid, sheep->x, sheep->y,
              (Cell){.kind = sheep->alive ? CELL_SHEEP : CELL_CAUGHT,
                     .seat = (uint8_t)seat,
                     .crowd = (uint8_t)__builtin_popcount(sheep_grid_company(view, seat))});
}

static void place_wolf(SheepGrid *grid, const Parlor__SheepWolf *wolf) {
    place(grid, wolf->x, wolf->y, (Cell){.kind = CELL_WOLF});
    if (wolf->to_x == wolf->x && wolf->to_y == wolf->y)
        return;
    int heading = wolf->to_y != wolf->y ? wolf->to_y > wolf->y : 2 + (wolf->to_x > wolf->x);
    place(grid, wolf->to_x, wolf->to_y,
          (Cell){.kind = CELL_WOLF_NEXT, .heading = (uint8_t)heading, .threatened = true});
}

void sheep_grid_lay_out(SheepGrid *grid, const Parlor__SheepView *view, int front_seat) {
    *grid = (SheepGrid){.width = CLAMP(view->width, 0, SHEEP_GRID_MAX_SIDE),
                        .height = CLAMP(view->height, 0, SHEEP_GRID_MAX_SIDE)};
    for (size_t index = 0; index < view->n_grass; index++)
        place(grid, view->grass[index]->x, view->grass[index]->y, (Cell){.kind = CELL_GRASS});
    for (size_t index = 0; index < view->n_stones; index++)
        place(grid, view->stones[index]->x, view->stones[index]->y, (Cell){.kind = CELL_STONE});
    int seats = (int)MIN(view->n_sheep, MAX_SEATS);
    for (int seat = seats - 1; seat >= 0; seat--)
        place_sheep(grid, view, seat);
    if (front_seat >= 0 && front_seat < seats)
        place_sheep(grid, view, front_seat);
    for (size_t index = 0; index < view->n_wolves; index++)
        place_wolf(grid, view->wolves[index]);
}
