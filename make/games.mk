# proto/view.proto lists the games, and a game's parts are found by their paths: see
# docs/adding-a-game.md. game_list.h hands both to C, as macros that apply X to each game.
GAMES := $(shell sed -n 's/^ *[A-Za-z0-9]*View  *\([a-z0-9_]*\) *=.*/\1/p' proto/view.proto)
game_files = $(foreach game,$(GAMES),$(sort $(wildcard $(subst GAME,$(game),$(1)))))
each_game_with = $(foreach game,$(GAMES),$(if $(wildcard $(subst GAME,$(game),$(1))),X($(game))))
each_file = $(foreach path,$(1),X($(subst -,_,$(subst .,_,$(subst /,_,$(path)))), "$(path)"))
GAME_SCRIPTS := $(call game_files,common/games/GAME/*.js)
GAME_STYLES := $(call game_files,common/games/GAME/*.css)

GAME_MACROS := \
    'EACH_GAME(X) $(patsubst %,X(%),$(GAMES))' \
    'EACH_GAME_WITH_PLAIN(X) $(call each_game_with,client/games/GAME/plain.c)' \
    'EACH_GAME_WITH_SCREEN(X) $(call each_game_with,client/games/GAME/screen.c)' \
    'EACH_GAME_WITH_BOTS(X) $(call each_game_with,bot/strategies/GAME/strategies.c)' \
    'EACH_GAME_WITH_REVIEW(X) $(call each_game_with,bot/strategies/GAME/review.c)' \
    'EACH_GAME_WITH_LAW(X) $(call each_game_with,tests/unit/laws/GAME.c)' \
    'EACH_GAME_SCRIPT(X) $(call each_file,$(GAME_SCRIPTS))' \
    'EACH_GAME_STYLE(X) $(call each_file,$(GAME_STYLES))'

# Looked at on every run, as a file may have gone, but written only when it would change.
.PHONY: always
$(GAME_LIST): always
	@mkdir -p $(@D)
	@list=$$(printf '#define %s\n' $(GAME_MACROS)); \
	[ "$$list" = "$$(cat $@ 2>/dev/null)" ] || echo "$$list" >$@

$(BUILD)/obj/common/viewer/viewer.o: $(GAME_SCRIPTS) $(GAME_STYLES)
