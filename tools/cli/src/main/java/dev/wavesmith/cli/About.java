package dev.wavesmith.cli;

import dev.wavesmith.cli.options.Syntax;

/** What {@code wavesmith} says about itself. */
final class About {
    private About() {}

    static String version() {
        String version = About.class.getPackage().getImplementationVersion();
        return "Wavesmith " + (version == null ? "(unpackaged build)" : version);
    }

    static String overview() {
        return """
            Wavesmith compiles LLVM IR for GPUs, and runs what it compiles.

            Usage: wavesmith COMMAND [OPTION...]

            Commands:
            %s
            Tools with LLVM's and Intel's command lines, also in bin/:
            %s
            'wavesmith COMMAND --help' shows a command's options, with examples.
            """.formatted(list(Commands.Kind.SUBCOMMAND), list(Commands.Kind.TOOL));
    }

    private static String list(Commands.Kind kind) {
        StringBuilder text = new StringBuilder();
        for (Commands.Row row : Commands.all()) {
            if (row.kind() == kind) {
                text.append(Syntax.row(row.name(), row.command().get().syntax().summary()));
            }
        }
        return text.toString();
    }
}
