# `make` builds, `make run` plays, `make test` tests. The other targets are in make/.
VERSION := 2.0.0
BUILD ?= build
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)
MAKEFLAGS += --no-print-directory --no-builtin-rules

LIBRARIES := glib-2.0 libevent libprotobuf-c libsodium jansson sqlite3 ncursesw hiredis libqrencode libarchive \
    libseccomp openssl
WARNINGS := -Wall -Wextra -Wshadow -Wconversion $(if $(WERROR),-Werror)
# Neither newer functions of GLib, nor warnings about those that it has since replaced.
OLDEST_GLIB := $(patsubst %,-DGLIB_VERSION_%=GLIB_VERSION_2_72,MIN_REQUIRED MAX_ALLOWED)
LIBRARY_FLAGS := $(OLDEST_GLIB) $(patsubst -I%,-isystem %,$(filter-out -D_XOPEN_SOURCE%, \
    $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)))
# Messages are read and written through their descriptors, which strict aliasing would break.
SOURCE_FLAGS = -std=c17 -fno-strict-aliasing -D_GNU_SOURCE -DPARLOR_VERSION='"$(VERSION)"' -I. \
    -I$(BUILD)/games -isystem $(BUILD)/proto $(LIBRARY_FLAGS) $(WARNINGS) $(CPPFLAGS)
LDLIBS := -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm

# Every C file under the given folders.
sources = $(sort $(shell find $(1) -name '*.c' -not -path 'bot/starters/*' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
parts = $(call objects,$(filter-out %/main.c,$(call sources,$(1))))

PROTOS := $(wildcard proto/*.proto)
GENERATED := $(patsubst proto/%.proto,$(BUILD)/proto/%.pb-c.c,$(PROTOS))
GAME_LIST := $(BUILD)/games/game_list.h
ARCHIVES := $(patsubst %,$(BUILD)/lib/%.a,server client bot common)
PROGRAMS := $(addprefix $(BUILD)/bin/,parlor parlor-server parlor-bot parlor-arena)
LINK = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

.PHONY: all run clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS)

run:
	@scripts/packages install build
	@$(MAKE) -j$(JOBS) all
	@scripts/first-run $(BUILD)/bin

clean:
	rm -rf $(BUILD)

$(BUILD)/bin/parlor-server: $(call objects,server/main.c) $(BUILD)/lib/server.a
$(BUILD)/bin/parlor: $(call objects,client/main.c) $(BUILD)/lib/client.a
$(BUILD)/bin/parlor-bot: $(call objects,bot/cli/main.c) $(BUILD)/lib/bot.a
$(BUILD)/bin/parlor-arena: $(call objects,bot/arena/main.c) $(BUILD)/lib/bot.a
$(PROGRAMS): $(BUILD)/lib/common.a
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out $<,$^) $< $(LDLIBS)

$(BUILD)/lib/server.a: $(call parts,server)
$(BUILD)/lib/client.a: $(call parts,client)
$(BUILD)/lib/bot.a: $(call parts,bot)
$(BUILD)/lib/common.a: $(call parts,common) $(GENERATED:.c=.o)
$(ARCHIVES):
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) qcsT $@ $^

# The compiler does not see which files EMBED reads, so they are added to its list.
$(BUILD)/obj/%.o: %.c $(GENERATED) Makefile | $(GAME_LIST)
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
	@sed -n 's|^EMBED(.*"\(.*\)").*|$@: \1\n\1:|p' $< >> $(@:.o=.d)

$(BUILD)/proto/%.o: $(BUILD)/proto/%.c
	@$(CC) $(CFLAGS) -I$(BUILD)/proto -c -o $@ $<

$(GENERATED) &: $(PROTOS)
	@scripts/packages check build
	@mkdir -p $(BUILD)/proto
	@protoc-c -Iproto --c_out=$(BUILD)/proto $(PROTOS)

include $(wildcard make/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
