#include "client/screen/app/dialogs.h"

#include "client/core/limits.h"
#include "client/screen/canvas/widgets.h"

enum {
    WIDE_DIALOG = 72,
    NUMBERED_CHOICES = 9,
    HELP_KEY_COLUMNS = 21,
};

typedef struct {
    Page page;
    Page *owner;
    Prompt prompt; // with texts of its own
    Field field;
} PromptPage;

static void draw_prompt(Page *page, Area area) {
    PromptPage *dialog = (PromptPage *)page;
    const Prompt *prompt = &dialog->prompt;
    int complaint = paragraph_rows(prompt->complaint, DIALOG_WIDTH);
    int height = paragraph_rows(prompt->question, DIALOG_WIDTH) + 2 + complaint + (complaint > 0);
    Area inside = draw_dialog(area, DIALOG_WIDTH, height, prompt->title);
    int y = draw_paragraph(inside, 0, PLAIN, prompt->question) + 1;
    field_draw(&dialog->field, area_part(inside, 0, y, inside.width, 1), prompt->secret);
    draw_paragraph(inside, y + 2, BAD, prompt->complaint);
    bar_add(PRESS_ENTER, "Enter", "OK");
    bar_add(PRESS_ESCAPE, "Esc", "cancel");
}

static bool prompt_key(Page *page, Key key) {
    PromptPage *dialog = (PromptPage *)page;
    Prompt prompt = dialog->prompt;
    if (key != PRESS_ENTER && key != PRESS_ESCAPE) {
        field_key(&dialog->field, key,
                  prompt.max_characters ? prompt.max_characters : MAX_FIELD_CHARACTERS);
        return true;
    }
    page_close(page);
    g_autofree char *answer = key == PRESS_ENTER ? g_strdup(field_text(&dialog->field)) : NULL;
    if (answer && !prompt.secret)
        g_strstrip(answer);
    g_autoptr(GError) error = NULL;
    if ((answer || prompt.tells_of_cancel) && !prompt.answered(dialog->owner, answer, &error)) {
        prompt.initial = prompt.secret ? NULL : answer;
        prompt.complaint = error->message;
        dialog_prompt(dialog->owner, &prompt);
    }
    return true;
}

static void free_prompt(Page *page) {
    PromptPage *dialog = (PromptPage *)page;
    g_free((char *)dialog->prompt.title);
    g_free((char *)dialog->prompt.question);
    g_free((char *)dialog->prompt.complaint);
    field_clear(&dialog->field);
}

void dialog_prompt(Page *owner, const Prompt *prompt) {
    static const PageKind kind = {.draw = draw_prompt,
                                  .key = prompt_key,
                                  .free = free_prompt,
                                  .floats = true,
                                  .takes_text = true};
    PromptPage *dialog = APP_OPEN(owner->app, PromptPage, &kind);
    dialog->owner = owner;
    dialog->prompt = *prompt;
    dialog->prompt.title = g_strdup(prompt->title);
    dialog->prompt.question = g_strdup(prompt->question);
    dialog->prompt.complaint = g_strdup(prompt->complaint ? prompt->complaint : "");
    field_set(&dialog->field, prompt->initial ? prompt->initial : "");
}

char *dialog_expand_path(const char *answer) {
    return g_str_has_prefix(answer, "~/") ? g_build_filename(g_get_home_dir(), answer + 2, NULL)
                                          : g_strdup(answer);
}

struct Choice {
    Page page;
    Page *owner;
    char *title;
    ChoiceHandler *chosen;
    GPtrArray *labels, *helps;
    int label_width;
    Picker picker;
};

static void draw_choice(Page *page, Area area) {
    Choice *choice = (Choice *)page;
    int count = (int)choice->labels->len;
    Area inside = draw_dialog(area, WIDE_DIALOG, MIN(count, area.height - 7) + 3, choice->title);
    Area list = area_part(inside, 0, 0, inside.width, inside.height - 3);
    int end = picker_lay_out(&choice->picker, count, list);
    for (int index = choice->picker.top; index < end; index++) {
        bool chosen = index == choice->picker.chosen;
        Area row = area_part(list, 0, index - choice->picker.top, list.width, 1);
        draw_fill(row, chosen ? CHOSEN : PLAIN, " ");
        if (index < NUMBERED_CHOICES)
            draw(row, 1, 0, chosen ? CHOSEN : ACCENT, "%d", index + 1);
        draw(row, 3, 0, chosen ? CHOSEN : PLAIN, "%s", (char *)choice->labels->pdata[index]);
        draw(row, choice->label_width + 5, 0, chosen ? CHOSEN & ~BOLD : DIM, "%s",
             (char *)choice->helps->pdata[index]);
    }
    const char *help = count ? choice->helps->pdata[choice->picker.chosen] : "";
    if (choice->label_width + 5 + canvas_width(help) > list.width)
        draw_paragraph(inside, list.height + 1, PLAIN, help);
    bar_add(PRESS_DOWN, UP_DOWN_KEYS, "move");
    bar_add(PRESS_ENTER, "Enter", "choose");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static bool choice_key(Page *page, Key key) {
    Choice *choice = (Choice *)page;
    if (key >= '1' && key < '1' + NUMBERED_CHOICES)
        key = PRESS_ITEM + key - '1';
    PickerResult result = picker_key(&choice->picker, (int)choice->labels->len, key);
    if (result == PICKER_PICKED) {
        page_close(page);
        int index = choice->picker.chosen;
        choice->chosen(choice->owner, index, choice->labels->pdata[index]);
    }
    return result != PICKER_IGNORED;
}

static void free_choice(Page *page) {
    Choice *choice = (Choice *)page;
    g_free(choice->title);
    g_ptr_array_unref(choice->labels);
    g_ptr_array_unref(choice->helps);
}

Choice *dialog_choice(Page *owner, const char *title, ChoiceHandler *chosen) {
    static const PageKind kind = {
        .draw = draw_choice, .key = choice_key, .free = free_choice, .floats = true};
    Choice *choice = APP_OPEN(owner->app, Choice, &kind);
    choice->owner = owner;
    choice->title = g_strdup(title);
    choice->chosen = chosen;
    choice->labels = g_ptr_array_new_with_free_func(g_free);
    choice->helps = g_ptr_array_new_with_free_func(g_free);
    return choice;
}

void choice_add(Choice *choice, const char *label, const char *help) {
    g_ptr_array_add(choice->labels, g_strdup(label));
    g_ptr_array_add(choice->helps, g_strdup(help));
    choice->label_width = MAX(choice->label_width, canvas_width(label));
}

typedef struct {
    Page page;
    Page *owner;
    char *question;
    void (*confirmed)(Page *owner);
} ConfirmPage;

static void draw_confirm(Page *page, Area area) {
    const char *question = ((ConfirmPage *)page)->question;
    Area inside = draw_dialog(area, MAX(canvas_width(question), 30), 5, NULL);
    draw_centred(inside, 0, BOLD, "%s", question);
    draw_button(area_part(inside, inside.width / 2 - 13, 2, 12, 3), BAD, 'y', "y  Yes");
    draw_button(area_part(inside, inside.width / 2 + 1, 2, 12, 3), PLAIN, 'n', "n  No");
    bar_add('y', "y", "yes");
    bar_add('n', "n", "no");
}

static bool confirm_key(Page *page, Key key) {
    ConfirmPage *dialog = (ConfirmPage *)page;
    if (key != 'y' && key != 'n' && key != PRESS_ENTER)
        return false;
    page_close(page);
    if (key != 'n')
        dialog->confirmed(dialog->owner);
    return true;
}

static void free_confirm(Page *page) {
    g_free(((ConfirmPage *)page)->question);
}

void dialog_confirm(Page *owner, const char *question, void (*confirmed)(Page *owner)) {
    static const PageKind kind = {
        .draw = draw_confirm, .key = confirm_key, .free = free_confirm, .floats = true};
    ConfirmPage *dialog = APP_OPEN(owner->app, ConfirmPage, &kind);
    dialog->owner = owner;
    dialog->question = g_strdup(question);
    dialog->confirmed = confirmed;
}

typedef struct {
    Page page;
    GStrv lines;
    int top;
} HelpPage;

static void draw_help(Page *page, Area area) {
    HelpPage *help = (HelpPage *)page;
    int count = (int)g_strv_length(help->lines);
    Area inside = draw_dialog(area, WIDE_DIALOG, count, "Help");
    help->top = CLAMP(help->top, 0, count - inside.height);
    for (int y = 0; y < inside.height; y++) {
        const char *line = help->lines[help->top + y], *tab = strchr(line, '\t');
        if (tab) {
            draw(inside, 0, y, ACCENT, "%.*s", (int)(tab - line), line);
            draw(inside, HELP_KEY_COLUMNS, y, PLAIN, "%s", tab + 1);
        } else {
            bool is_heading = g_str_has_prefix(line, "# ");
            draw(inside, 0, y, is_heading ? BOLD : PLAIN, "%s", line + (is_heading ? 2 : 0));
        }
    }
    if (help->top + inside.height < count)
        draw_right((Area){inside.x, inside.y + inside.height, inside.width, 1}, 0, ACCENT,
                   "more %s", GLYPH("▼", "v"));
    if (count > inside.height)
        bar_add(PRESS_DOWN, UP_DOWN_KEYS, "scroll");
    bar_add(PRESS_ESCAPE, "Esc", "close");
}

static bool help_key(Page *page, Key key) {
    HelpPage *help = (HelpPage *)page;
    if (key == PRESS_UP || key == PRESS_DOWN)
        help->top += key == PRESS_UP ? -1 : 1;
    else if (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)
        help->top += key == PRESS_PAGE_UP ? -MIN_ROWS / 2 : MIN_ROWS / 2;
    else
        page_close(page);
    return true;
}

static void free_help(Page *page) {
    g_strfreev(((HelpPage *)page)->lines);
}

void dialog_help(App *app, char *text) {
    static const PageKind kind = {
        .draw = draw_help, .key = help_key, .free = free_help, .floats = true};
    APP_OPEN(app, HelpPage, &kind)->lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_free(text);
}
