// A bot to start from. Try it with: parlor-arena check rps Starter.java
import java.util.Map;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Starter {
    static final Map<String, String> BEATS =
        Map.of("rock", "paper", "paper", "scissors", "scissors", "rock");

    // The first value of `key` in the question, from inside any bracket or quote; or "".
    static String value(String question, String key) {
        Matcher found = Pattern.compile("\"" + key + "\":[ \\[\"]*([^\"\\]]*)").matcher(question);
        return found.find() ? found.group(1) : "";
    }

    // Returns one of the legal moves. Put your own ideas here.
    static String choose(String question) {
        String game = value(question, "game"), theirs = value(question, "theirs");
        if (game.equals("rps") && !theirs.isEmpty())
            return BEATS.get(theirs); // guess that the opponent plays the same again
        if (!game.equals("reverse"))
            return value(question, "legal");
        // Bring the largest misplaced number to the front, and from there to its place.
        String[] list = value(question, "list").split(",");
        int largest = 0, where = 0;
        for (int place = 1; place <= list.length; place++) {
            int number = Integer.parseInt(list[place - 1].trim());
            if (number != place && number > largest) {
                largest = number;
                where = place;
            }
        }
        return String.valueOf(where == 1 ? largest : where);
    }

    public static void main(String[] arguments) {
        // One line of JSON comes whenever it is our move. System.err is our log.
        for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
            System.out.println(choose(in.nextLine()));
            System.out.flush();
        }
    }
}
