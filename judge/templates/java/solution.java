import java.io.*;
import java.util.*;

public class Main {
    static BufferedReader reader;
    static StringTokenizer tokens = new StringTokenizer("");

    static void solve(PrintWriter output) throws IOException {
        int n = Integer.parseInt(token());
        long sum = 0;
        for (int i = 0; i < n; i++) sum += Long.parseLong(token());
        output.println(sum);
    }

    public static void main(String[] arguments) throws IOException {
        reader = new BufferedReader(new InputStreamReader(System.in), 1 << 16);
        PrintWriter output = new PrintWriter(new BufferedOutputStream(System.out));
        solve(output);
        output.flush();
    }

    /** The next token, or null at the end of the input. */
    static String token() throws IOException {
        while (!tokens.hasMoreTokens()) {
            String line = reader.readLine();
            if (line == null) return null;
            tokens = new StringTokenizer(line);
        }
        return tokens.nextToken();
    }
}
