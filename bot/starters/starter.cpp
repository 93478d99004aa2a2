// A bot to start from. Try it with: parlor-arena check rps starter.cpp
#include <iostream>
#include <sstream>
#include <string>

// What follows the first `key` in the question, from inside any bracket or quote; or "".
static std::string after(const std::string &question, const std::string &key) {
    auto found = question.find('"' + key + '"');
    if (found == std::string::npos)
        return "";
    return question.substr(question.find_first_not_of("\": [", found + key.size() + 1));
}

static std::string text(const std::string &question, const std::string &key) {
    std::string rest = after(question, key);
    return rest.substr(0, rest.find('"'));
}

// Returns one of the legal moves. Put your own ideas here.
static std::string choose(const std::string &question) {
    std::string game = text(question, "game"), theirs = text(question, "theirs");
    if (game == "rps" && !theirs.empty()) // guess that the opponent plays the same again
        return theirs == "rock" ? "paper" : theirs == "paper" ? "scissors" : "rock";
    if (game != "reverse")
        return text(question, "legal");
    // Bring the largest misplaced number to the front, and from there to its place.
    std::istringstream list(after(question, "list"));
    int largest = 0, where = 0;
    for (int place = 1, number; list >> number; place++, list.ignore())
        if (number != place && number > largest)
            largest = number, where = place;
    return std::to_string(where == 1 ? largest : where);
}

int main() {
    // One line of JSON comes whenever it is our move. endl flushes; cerr is our log.
    for (std::string question; std::getline(std::cin, question);)
        std::cout << choose(question) << std::endl;
}
