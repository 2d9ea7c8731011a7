import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * Exits with 0 if standard input keeps the problem's rules. As an example, it wants a line with n,
 * and a line with n numbers.
 */
class Validator {
    /** Set this to true once `validate` fits your problem. */
    static final boolean FINISHED = false;

    static final BufferedReader READER = new BufferedReader(new InputStreamReader(System.in));

    static void validate() throws IOException {
        int n = (int) numbers(1, 1, 200_000)[0];
        numbers(n, -1_000_000_000, 1_000_000_000);
    }

    public static void main(String[] arguments) throws IOException {
        require(FINISHED, "the validator is still a template: write it, and set FINISHED");
        validate();
        require(READER.read() == -1, "there are too many lines");
    }

    /** The next line: `count` integers from `low` to `high`, with single spaces between. */
    static long[] numbers(int count, long low, long high) throws IOException {
        String line = line();
        String[] tokens = line.isEmpty() ? new String[0] : line.split(" ", -1);
        require(tokens.length == count, "expected " + count + " numbers, found " + tokens.length);
        long[] numbers = new long[count];
        for (int i = 0; i < count; i++) {
            boolean isValid;
            try {
                numbers[i] = Long.parseLong(tokens[i]);
                isValid = Long.toString(numbers[i]).equals(tokens[i]);
            } catch (NumberFormatException error) {
                isValid = false;
            }
            if (!isValid || numbers[i] < low || numbers[i] > high) {
                require(false, '"' + tokens[i] + "\" is not an integer from " + low + " to " + high);
            }
        }
        return numbers;
    }

    /** Only a line feed ends it, where `readLine` would also take a carriage return, or nothing. */
    static String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int letter = READER.read(); letter != '\n'; letter = READER.read()) {
            require(letter != -1, "a line is missing");
            line.append((char) letter);
        }
        return line.toString();
    }

    static void require(boolean holds, String reason) {
        if (holds) return;
        System.err.println(reason);
        System.exit(3);
    }
}
