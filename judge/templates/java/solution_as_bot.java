import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] coins = input.nextLine().split(" ");
            int first = Integer.parseInt(coins[0]), last = Integer.parseInt(coins[coins.length - 1]);
            // The referee sees a reply only once it is flushed, which `System.out` does.
            System.out.println(first >= last ? "LEFT" : "RIGHT");
        }
    }
}
