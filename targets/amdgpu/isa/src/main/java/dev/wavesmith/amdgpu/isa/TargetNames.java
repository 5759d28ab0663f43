package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.amdgpu.isa.Target.Setting;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and writes target ids, such as {@code gfx906:xnack-}. */
final class TargetNames {
    /** LLVM knows these, so they are no slip of the pen. Their instruction set is not in the tables. */
    private static final Set<String> UNSUPPORTED = Set.of("gfx1250", "gfx1251");

    private TargetNames() {}

    static Target parseId(String id) {
        String[] parts = id.split(":", -1);
        Gpu gpu = Gpu.named(parts[0]);
        if (UNSUPPORTED.contains(parts[0])) {
            throw new CompileException(
                    parts[0] + " is not supported: its instruction set differs from that of gfx1200");
        }
        if (gpu == null) {
            throw new CompileException("unknown GPU '" + parts[0] + "'" + suggestion(parts[0]));
        }
        Target target = Target.of(gpu);
        for (int i = 1; i < parts.length; i++) {
            target = switch (parts[i]) {
                case "xnack+" -> target.withAttributes("+xnack");
                case "xnack-" -> target.withAttributes("-xnack");
                case "sramecc+" -> target.withAttributes("+sramecc");
                case "sramecc-" -> target.withAttributes("-sramecc");
                default -> throw new CompileException("unknown setting '" + parts[i] + "' in target id '" + id + "'");
            };
        }
        return target;
    }

    static String id(Target target) {
        return target.gpu().processorName() + suffix("sramecc", target.sramEcc()) + suffix("xnack", target.xnack());
    }

    private static String suffix(String name, Setting setting) {
        return switch (setting) {
            case ON -> ":" + name + "+";
            case OFF -> ":" + name + "-";
            case ANY, UNSUPPORTED -> "";
        };
    }

    private static String suggestion(String name) {
        List<String> names = Stream.of(Gpu.values()).map(Gpu::processorName).toList();
        String nearest = Spelling.suggestion(name, names);
        return nearest.isEmpty() ? "; the GPUs are " + String.join(", ", names) : nearest;
    }
}
