package dev.wavesmith.amdgpu.isa;

import dev.wavesmith.amdgpu.isa.Target.Setting;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes the text that names a target: target ids and LLVM's feature strings. */
final class TargetNames {
    private TargetNames() {}

    static Target parseId(String id) {
        String[] parts = id.split(":", -1);
        Gpu gpu = Gpu.named(parts[0]);
        if (gpu == null) {
            throw new CompileException("unknown GPU '" + parts[0] + "'" + suggestion(parts[0]));
        }
        Target target = Target.of(gpu);
        for (int i = 1; i < parts.length; i++) {
            target = switch (parts[i]) {
                case "xnack+" -> set(target, "xnack", true);
                case "xnack-" -> set(target, "xnack", false);
                case "sramecc+" -> set(target, "sramecc", true);
                case "sramecc-" -> set(target, "sramecc", false);
                default -> throw new CompileException("unknown setting '" + parts[i] + "' in target id '" + id + "'");
            };
        }
        return target;
    }

    static Target apply(Target target, String attributes) {
        Target result = target;
        for (String attribute : attributes.split(",", -1)) {
            boolean off = attribute.startsWith("-");
            result = set(result, off || attribute.startsWith("+") ? attribute.substring(1) : attribute, !off);
        }
        return result;
    }

    static String id(Target target) {
        return target.gpu().processorName() + suffix("sramecc", target.sramEcc()) + suffix("xnack", target.xnack());
    }

    private static Target set(Target target, String name, boolean on) {
        Gpu gpu = target.gpu();
        int lanes = target.waveSize();
        Setting xnack = target.xnack();
        Setting sramEcc = target.sramEcc();
        boolean cuMode = target.cuMode();
        switch (name) {
            case "wavefrontsize32" -> lanes = on ? 32 : 64;
            case "wavefrontsize64" -> lanes = on || !gpu.has(Feature.WAVE32) ? 64 : 32;
            case "xnack" -> xnack = choose(xnack, on);
            case "sramecc" -> sramEcc = choose(sramEcc, on);
            case "cumode" -> cuMode = on || !gpu.has(Feature.WORKGROUP_PROCESSOR);
            case "tgsplit" -> {
                if (on) {
                    throw new CompileException(
                            "'+tgsplit' is not supported: code assumes that a work-group shares a compute unit");
                }
            }
            default -> {
                return target;
            }
        }
        return new Target(gpu, lanes, xnack, sramEcc, cuMode);
    }

    private static Setting choose(Setting current, boolean on) {
        if (current == Setting.UNSUPPORTED) {
            return current;
        }
        return on ? Setting.ON : Setting.OFF;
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
