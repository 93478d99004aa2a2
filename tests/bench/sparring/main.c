// `sparring NAME` is a bot program for one match of rps; `sparring` alone lists the names.
// `sparring 0120...` replays those throws: 0 is rock, 1 paper and 2 scissors.
#include <stdio.h>
#include <string.h>

#include "common/base/message_json.h"
#include "tests/bench/sparring/sparring.h"

static int play(const Partner *partner) {
    g_autofree Bout *bout = NULL;
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        g_autoptr(json_t) question = json_loads(line, 0, NULL);
        const char *own, *other;
        if (!bout)
            bout =
                bout_new(partner, (uint64_t)json_integer_value(json_object_get(question, "seed")));
        if (json_unpack(question, "{s:{s:{s:s,s:s}}}", "view", "last", "mine", &own, "theirs",
                        &other) == 0)
            bout_observe(bout, rps_throw_from_text(own), rps_throw_from_text(other));
        if (bout->played == SPARRING_MAX_ROUNDS) {
            fprintf(stderr, "sparring: a match has at most %d rounds\n", SPARRING_MAX_ROUNDS);
            return 1;
        }
        puts(rps_throw_text(bout_choose(bout)));
        fflush(stdout);
    }
    return 0;
}

int main(int count, char **arguments) {
    if (count > 1 && *arguments[1] && !arguments[1][strspn(arguments[1], "012")])
        return play(&(Partner){.style = style_script, .script = arguments[1]});
    for (const Partner *partner = sparring_partners; partner->name; partner++)
        if (count == 1)
            printf("%s %s\n", partner->name, partner->held_out ? "held-out" : "tuning");
        else if (strcmp(partner->name, arguments[1]) == 0)
            return play(partner);
    if (count == 1)
        return 0;
    fprintf(stderr, "sparring: there is no partner named %s\n", arguments[1]);
    return 2;
}
