// `referee -p1 COMMAND -p2 COMMAND -d seed=N` plays one game, and prints a score for each bot.
// The higher score wins. A negative one means a crash, a time-out or an illegal move.
//
// As an example, two players take turns at the ends of a row of coins, and score what they take.
// A bot gets the row on a line, and replies LEFT or RIGHT. The row comes from the seed.

import java.io.*;
import java.util.*;
import java.util.concurrent.*;

class Referee {
    static final int COINS = 20;
    static final int TURN_MILLISECONDS = 1000;

    public static void main(String[] arguments) throws Exception {
        List<Bot> bots = new ArrayList<>();
        long seed = 0;
        for (int i = 1; i < arguments.length; i += 2) {
            if (arguments[i].startsWith("seed=")) {
                seed = Long.parseUnsignedLong(arguments[i].substring(5));
            } else {
                bots.add(new Bot(arguments[i]));
            }
        }
        play(bots, new Random(seed));
        for (Bot bot : bots) {
            System.out.println(bot.score);
            bot.process.destroyForcibly();
        }
    }

    static void play(List<Bot> bots, Random random) throws InterruptedException {
        Deque<String> coins = new ArrayDeque<>();
        while (coins.size() < COINS) coins.add(Integer.toString(random.nextInt(100)));
        for (int turn = 0; turn < COINS; turn++) {
            Bot bot = bots.get(turn % bots.size());
            String move = bot.ask(String.join(" ", coins));
            if (!move.equals("LEFT") && !move.equals("RIGHT")) {
                System.err.printf("turn %d: expected LEFT or RIGHT, found %.40s%n", turn + 1, move);
                bot.score = -1;
                return;
            }
            bot.score += Integer.parseInt(move.equals("LEFT") ? coins.removeFirst() : coins.removeLast());
        }
    }

    static class Bot {
        final Process process;
        final PrintStream input;
        final BlockingQueue<String> replies = new SynchronousQueue<>();
        int score;

        Bot(String command) throws IOException {
            process = new ProcessBuilder(command.split(" ")).start();
            input = new PrintStream(process.getOutputStream(), true);
            // A pipe cannot be read with a time limit, so a thread passes the lines on.
            Thread reader = new Thread(this::passReplies);
            reader.setDaemon(true);
            reader.start();
        }

        void passReplies() {
            try (BufferedReader output = new BufferedReader(new InputStreamReader(process.getInputStream()))) {
                for (String line; (line = output.readLine()) != null; ) replies.put(line.trim());
            } catch (IOException | InterruptedException ended) {
                // The bot gives no more replies, which `ask` finds out.
            }
        }

        /** The bot's reply to a line, or "no reply" if it has ended or is late. */
        String ask(String line) throws InterruptedException {
            input.println(line);
            return Objects.toString(replies.poll(TURN_MILLISECONDS, TimeUnit.MILLISECONDS), "no reply");
        }
    }
}
