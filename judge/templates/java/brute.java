import java.io.*;
import java.util.*;

/** A slow solution that is plainly right. As an example, it adds up n numbers. */
class Brute {
    /** Set this to true once the program below solves your problem. */
    static final boolean FINISHED = false;

    static void solve(Scanner input, PrintStream output) {
        long sum = 0;
        for (int n = input.nextInt(); n > 0; n--) sum += input.nextLong();
        output.println(sum);
    }

    public static void main(String[] arguments) throws IOException {
        if (!FINISHED) {
            System.err.println("the brute is still a template: write it, and set FINISHED");
            System.exit(3);
        }
        solve(new Scanner(System.in), new PrintStream(System.out, true));
    }
}
