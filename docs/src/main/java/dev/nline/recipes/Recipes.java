package dev.nline.recipes;

import dev.nline.cli.LineJob;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;

/** Runs the recipe that the first argument names. */
public final class Recipes {
  private Recipes() {}

  public static void main(String[] args) {
    List<LineJob> recipes =
        Arrays.asList(
            new Textbook(),
            new InMapper(),
            new Average(),
            new NumberLines(),
            new Sweep(),
            new Fastq(),
            new Pipe(),
            new Top(),
            new Join(),
            new SecondarySort(),
            new Index());
    String wanted = args.length == 0 ? "" : args[0];
    StringBuilder usage = new StringBuilder("Usage: recipes NAME [options] INPUT... OUTPUT\n");
    for (LineJob recipe : recipes) {
      Command command = recipe.getClass().getAnnotation(Command.class);
      if (command.name().equals(wanted)) {
        recipe.runAndExit(Arrays.copyOfRange(args, 1, args.length));
        return;
      }
      usage.append("  %-16s%s\n".formatted(command.name(), command.description()[0]));
    }
    boolean asksForHelp = wanted.matches("-h|--help");
    (asksForHelp ? System.out : System.err).print(usage);
    System.exit(asksForHelp ? 0 : 2);
  }
}
