// Builds a file into the program.
#pragma once

#include <stddef.h>

// Defines `name`, the file's bytes followed by a NUL and aligned to 64, and `name_end`, that NUL.
// The path is from the top of the source tree. Keep each use on one line of its own, starting in
// the first column: the Makefile finds the dependency there.
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.balign 64\n.globl " #name "\n.globl " #name "_end\n" #name     \
            ":\n.incbin \"" path "\"\n" #name "_end:\n.byte 0\n.popsection");                      \
    extern const char name##_end[], name[] /* NOLINT(bugprone-macro-parentheses) */

#define EMBED_SIZE(name) ((size_t)(name##_end - (name)))
