public class Sum {
    public static void main(String[] arguments) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        System.out.println(input.nextInt() + input.nextInt() + Integer.getInteger("offset", 0));
    }
}
