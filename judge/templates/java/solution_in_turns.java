import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int turns = input.nextInt();
        long sum = 0;
        for (int turn = 0; turn < turns; turn++) {
            sum += input.nextLong();
            // The interactor sees a reply only once it is flushed, which `System.out` does.
            System.out.println(sum);
        }
    }
}
