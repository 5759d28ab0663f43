package dev.wavesmith.benchmarks;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.testkit.Judges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The real kernels as IR for one target: every OpenCL source of the fetched packages that holds a kernel, and that clang
 * and llc accept. For a GPU without image instructions those with images are left out, since llc drops their work.
 *
 * @param modules in order of rising size
 */
record Corpus(String target, List<Path> modules) {
    static final String SPIRV = "spirv64";

    /** Where {@code scripts/benchmark} has put what it fetched. */
    private static final Path CACHE = Path.of(System.getProperty("wavesmith.cache"));

    /** Makes the IR that is not yet cached, and returns at most {@code limit} modules. */
    static Corpus load(String target, int limit) throws IOException {
        Path folder = Files.createDirectories(CACHE.resolve("kernels/ir").resolve(target));
        Path packages = CACHE.resolve("kernels/packages");
        List<Path> sources;
        try (Stream<Path> files = Files.walk(packages)) {
            sources = files.filter(file -> file.toString().endsWith(".cl"))
                    .sorted()
                    .toList();
        }
        boolean hasImages = target.equals(SPIRV) || GpuOpcode.IMAGE_LOAD.existsOn(Target.parse(target, ""));
        List<Path> modules = new ArrayList<>();
        for (Path source : sources) {
            String name = source.getFileName().toString().replace(".cl", ".ll");
            Path module = folder.resolve(packages.relativize(source).getName(0) + "-" + name);
            if (!Files.exists(module)) {
                System.err.println("Making " + module.getFileName() + " for " + target);
                Files.write(module, translate(source, target));
            }
            String text = Files.readString(module);
            if (text.contains("_kernel void @") && (hasImages || !text.contains("@llvm.amdgcn.image."))) {
                modules.add(module);
            }
        }
        modules.sort(Comparator.comparingLong(module -> module.toFile().length()));
        return new Corpus(target, modules.subList(0, Math.min(limit, modules.size())));
    }

    /** Returns no bytes for a source that clang or llc rejects, such as one that is only meant to be included. */
    private static byte[] translate(Path source, String target) {
        if (!Judges.has("clang-22") || !Judges.has(Llc.PEER.program())) {
            throw new IllegalStateException("the kernels cannot be made without clang-22 and " + Llc.PEER.program());
        }
        List<Object> clang = new ArrayList<>(List.of("clang-22", "-x", "cl", "-cl-std=CL1.2", "-O2", "-S"));
        clang.addAll(List.of("-emit-llvm", "-w", "-Wno-error=incompatible-pointer-types", "-I", source.getParent()));
        clang.addAll(List.of("-o", "-", source, "-target"));
        clang.addAll(
                target.equals(SPIRV)
                        ? List.of(SPIRV)
                        : List.of(
                                "amdgcn-amd-amdhsa",
                                "-mcpu=" + target,
                                "--rocm-device-lib-path=" + CACHE.resolve("device-libs/lib/amdgcn/bitcode")));
        byte[] ir = Judges.run(new byte[0], clang.toArray()).out();
        return Judges.run(ir, Llc.PEER.program(), "-filetype=null").status() == 0 ? ir : new byte[0];
    }

    /** A kernel so small that a compiler's fixed costs are nearly all. */
    Path tiny() {
        return Path.of(target.equals(SPIRV) ? "examples/portable/saxpy.ll" : "examples/saxpy.ll");
    }

    Path largest() {
        return modules.getLast();
    }

    static String nameOf(Path module) {
        return module.getFileName().toString().replace(".ll", "");
    }
}
