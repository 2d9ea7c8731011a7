import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Scanner;

/**
 * `interactor INPUT` plays one case. It prints to the solution, and reads the solution's replies.
 * As an example, it gives n, and then a number in each of n turns. It wants the sum so far.
 */
class Interactor {
    static final int WRONG = 1;
    static final BufferedReader REPLIES = new BufferedReader(new InputStreamReader(System.in));

    /** The solution is accepted if this returns. */
    static void play(Scanner input) throws IOException {
        int n = input.nextInt();
        System.out.println(n);
        long sum = 0;
        for (int turn = 1; turn <= n; turn++) {
            long number = input.nextLong();
            System.out.println(number);
            sum += number;
            String found = reply();
            if (!found.equals(Long.toString(sum))) {
                reject(String.format("turn %d: expected %d, found %.40s", turn, sum, found));
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        play(new Scanner(new File(arguments[0])));
    }

    /** Sends what has been printed, and returns the solution's next line. */
    static String reply() throws IOException {
        System.out.flush();
        String line = REPLIES.readLine();
        if (line == null) reject("the solution ended before the game did");
        return line.replaceFirst(" +$", "");
    }

    static void reject(String reason) {
        System.err.println(reason);
        System.exit(WRONG);
    }
}
