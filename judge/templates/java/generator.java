import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * `generator SEED SIZE` prints one input, from tiny at size 1 to large at size 100. As an example,
 * it prints n, and then n numbers.
 */
class Generator {
    static void generate(SplittableRandom random, int size) {
        int n = random.nextInt(1, size + 1);
        StringJoiner numbers = new StringJoiner(" ");
        for (int i = 0; i < n; i++) numbers.add(Long.toString(random.nextLong(-size, size + 1)));
        System.out.println(n + "\n" + numbers);
    }

    public static void main(String[] arguments) {
        long seed = Long.parseUnsignedLong(arguments[0]);
        generate(new SplittableRandom(seed), Integer.parseInt(arguments[1]));
    }
}
