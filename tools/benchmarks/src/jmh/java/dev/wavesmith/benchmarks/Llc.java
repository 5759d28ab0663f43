package dev.wavesmith.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One of the compilers, as a process that writes objects at {@code -O2}. */
record Llc(String program) {
    static final Llc OURS = new Llc("bin/llc");
    static final Llc NATIVE = new Llc("target/native/bin/llc");
    static final Llc PEER = new Llc("llc-22");

    /** The flags that choose a target. */
    static List<String> flagsFor(String target) {
        return target.equals(Corpus.SPIRV)
                ? List.of("-mtriple=spirv64-unknown-unknown")
                : List.of("-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + target);
    }

    /** Where the object of a module goes. */
    static Path objectOf(Path module, Path folder) {
        return folder.resolve(Corpus.nameOf(module) + ".o");
    }

    List<String> command(String target, Path module, Path folder) {
        List<String> command = command(target);
        command.addAll(List.of(module.toString(), "-o", objectOf(module, folder).toString()));
        return command;
    }

    private List<String> command(String target) {
        List<String> command = new ArrayList<>(List.of(program, "-filetype=obj"));
        command.addAll(flagsFor(target));
        return command;
    }

    /** Compiles on all cores in the best way that the compiler has: ours in one process, LLVM's in one for each file. */
    void compileAll(String target, List<Path> modules, Path folder) {
        if (!equals(PEER) && modules.size() > 1) {
            List<String> command = command(target);
            command.add("--output-dir=" + folder);
            modules.forEach(module -> command.add(module.toString()));
            Processes.run(command);
        } else {
            compileEach(target, modules, folder);
        }
    }

    /** Compiles on all cores as a build does, with a process for each file. */
    void compileEach(String target, List<Path> modules, Path folder) {
        Processes.runOnAllCores(modules.reversed().stream()
                .map(module -> command(target, module, folder))
                .toList());
    }
}
