package dev.wavesmith.cli;

import dev.wavesmith.cli.command.AssembleCommand;
import dev.wavesmith.cli.command.CheckCommand;
import dev.wavesmith.cli.command.CompileCommand;
import dev.wavesmith.cli.command.DebugViewCommand;
import dev.wavesmith.cli.command.DevicesCommand;
import dev.wavesmith.cli.command.FileCheckCommand;
import dev.wavesmith.cli.command.FuzzCommand;
import dev.wavesmith.cli.command.IgcOptCommand;
import dev.wavesmith.cli.command.LinkCommand;
import dev.wavesmith.cli.command.LlcCommand;
import dev.wavesmith.cli.command.ObjdumpCommand;
import dev.wavesmith.cli.command.OptCommand;
import dev.wavesmith.cli.command.PassesCommand;
import dev.wavesmith.cli.command.ReduceCommand;
import dev.wavesmith.cli.command.ReportCommand;
import dev.wavesmith.cli.command.RunCommand;
import dev.wavesmith.cli.command.ShadeCommand;
import dev.wavesmith.cli.command.TargetsCommand;
import dev.wavesmith.cli.command.TestCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table of commands. Each runs as {@code wavesmith NAME}; a tool also runs as {@code bin/NAME}. */
public final class Commands {
    /** Where a command's name comes from. */
    public enum Kind {
        SUBCOMMAND,
        TOOL
    }

    /** A row of the table. Commands are made on demand, so that starting one does not initialize the others. */
    public record Row(String name, Kind kind, Supplier<Command> command) {
        /** Returns the words that a user types to start the command. */
        String invocation() {
            return kind == Kind.TOOL ? name : Main.PRODUCT + " " + name;
        }
    }

    private static final List<Row> ROWS = new ArrayList<>();

    static {
        // Wavesmith's own commands, in the order of the help text.
        subcommand("compile", CompileCommand::new);
        subcommand("report", ReportCommand::new);
        subcommand("run", RunCommand::new);
        subcommand("shade", ShadeCommand::new);
        subcommand("check", CheckCommand::new);
        subcommand("fuzz", FuzzCommand::new);
        subcommand("reduce", ReduceCommand::new);
        subcommand("targets", TargetsCommand::new);
        subcommand("passes", PassesCommand::new);
        subcommand("devices", DevicesCommand::new);
        subcommand("test", TestCommand::new);

        // Tools with the names and flags of LLVM's and Intel's.
        tool("llc", LlcCommand::new);
        tool("llvm-link", LinkCommand::new);
        tool("opt", OptCommand::new);
        tool("llvm-debuginfo-analyzer", DebugViewCommand::new);
        tool("igc_opt", IgcOptCommand::new);
        tool("llvm-mc", AssembleCommand::new);
        tool("llvm-objdump", ObjdumpCommand::new);
        tool("FileCheck", FileCheckCommand::new);
    }

    private Commands() {}

    public static List<Row> all() {
        return List.copyOf(ROWS);
    }

    public static @Nullable Row find(String name) {
        for (Row row : ROWS) {
            if (row.name().equals(name)) {
                return row;
            }
        }
        return null;
    }

    private static void subcommand(String name, Supplier<Command> command) {
        ROWS.add(new Row(name, Kind.SUBCOMMAND, command));
    }

    private static void tool(String name, Supplier<Command> command) {
        ROWS.add(new Row(name, Kind.TOOL, command));
    }
}
