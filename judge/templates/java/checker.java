import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.StringTokenizer;

/** `checker INPUT OUTPUT ANSWER` judges one output. As an example, it wants the answer's number. */
class Checker {
    /** Set this to true once `check` fits your problem. */
    static final boolean FINISHED = false;

    static final int WRONG = 1, CHECKER_FAILED = 3;

    /** The output is accepted if this returns, and nothing of it is left unread. */
    static void check(StringTokenizer input, StringTokenizer output, StringTokenizer answer) {
        long expected = integer(answer, CHECKER_FAILED), found = integer(output, WRONG);
        if (found != expected) quit(WRONG, "expected " + expected + ", found " + found);
    }

    public static void main(String[] arguments) throws IOException {
        if (!FINISHED) {
            quit(CHECKER_FAILED, "the checker is still a template: write it, and set FINISHED");
        }
        StringTokenizer output = tokens(arguments[1]);
        check(tokens(arguments[0]), output, tokens(arguments[2]));
        if (output.hasMoreTokens()) quit(WRONG, "there is extra output");
    }

    /** Quits with `status` if the next token is no integer, or has a needless sign or zero. */
    static long integer(StringTokenizer tokens, int status) {
        if (!tokens.hasMoreTokens()) quit(status, "a number is missing");
        String token = tokens.nextToken();
        if (!token.matches("0|-?[1-9][0-9]{0,18}") || new BigInteger(token).bitLength() > 63) {
            quit(status, "a token is not an integer");
        }
        return Long.parseLong(token);
    }

    static StringTokenizer tokens(String path) throws IOException {
        byte[] bytes = Files.readAllBytes(Paths.get(path));
        return new StringTokenizer(new String(bytes, StandardCharsets.UTF_8));
    }

    static void quit(int status, String reason) {
        System.err.println(reason);
        System.exit(status);
    }
}
