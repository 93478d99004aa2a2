#include "client/screen/pages/account.h"

#include "client/screen/app/current_server.h"
#include "client/screen/app/dialogs.h"

typedef struct {
    Page page;
    char *password; // until it has been typed again
    uint32_t request;
} Account;

static bool take_repetition(Page *page, const char *password, GError **error) {
    Account *account = (Account *)page;
    if (!g_str_equal(password, account->password))
        return error_usage(error, "The two passwords differ. Press Esc to start over.");
    if (!app_is_connected(page->app))
        return error_failure(error, "There is no connection to the server.");
    account->request = link_register(page->app->link, password);
    return true;
}

static bool take_password(Page *page, const char *password, GError **error) {
    Account *account = (Account *)page;
    if (!*password)
        return error_usage(error, "Type a password, or press Esc.");
    g_free(account->password);
    account->password = g_strdup(password);
    dialog_prompt(page, &(Prompt){.title = "Register",
                                  .question = "Type it again:",
                                  .secret = true,
                                  .answered = take_repetition});
    return true;
}

static void draw_account(Page *page, Area area) {
    Area inside = draw_dialog(area, DIALOG_WIDTH, 5, "Name and account");
    g_autofree char *place = current_server_describe(page->app);
    draw(inside, draw(inside, 0, 0, PLAIN, "You are "), 0, ACCENT, "%s", place);
    draw_paragraph(inside, 2, PLAIN,
                   "A guest needs only a name that is free. Register it with a password to keep "
                   "it on this server, to use it from any computer, and to be rated.");
    bar_add('n', "n", "another name");
    bar_add('r', "r", "register");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static bool account_key(Page *page, Key key) {
    if (key == 'n')
        current_server_ask_name(page->app);
    else if (key == 'r')
        dialog_prompt(page, &(Prompt){.title = "Register",
                                      .question = "Choose a password that you use nowhere else:",
                                      .secret = true,
                                      .answered = take_password});
    return key == 'n' || key == 'r';
}

static void on_message(Page *page, const ServerMessage *message) {
    if (!message->request || message->request != ((Account *)page)->request)
        return;
    if (MESSAGE_IS(message, ERROR))
        app_notice(page->app, "%s", message->error->text);
    else
        app_notice(page->app, "%s is registered.", link_name(page->app->link));
    page_close(page);
}

static void free_account(Page *page) {
    g_free(((Account *)page)->password);
}

void account_open(App *app) {
    static const PageKind kind = {.draw = draw_account,
                                  .key = account_key,
                                  .message = on_message,
                                  .free = free_account,
                                  .floats = true};
    app_open(app, sizeof(Account), &kind);
}
