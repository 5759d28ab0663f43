package dev.wavesmith.run.check;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.Signature;
import dev.wavesmith.run.interpreter.KernelSignatures;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.opencl.BuiltinActions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks a small launch with several groups, along just the axes that a kernel looks at: any other would race. */
final class LaunchShapes {
    /** By the number of axes. Each is two waves of 32, or one of 64. */
    private static final List<Extent> GROUPS = List.of(new Extent(64, 1, 1), new Extent(8, 8, 1), new Extent(4, 4, 4));

    private static final Extent TILE_GROUP = new Extent(16, 16, 1);

    /**
     * Some kernels need groups that are one line of an image, some leave a wide border alone, and some race unless a
     * work-item runs by itself.
     */
    enum Shape {
        SQUARE,
        ROW,
        COLUMN,
        LARGE,
        /** Groups of 16 by 16, for which most tiles in local memory are made. */
        TILE,
        ALONE,
        /** One group of the largest size that the kernel allows. */
        FULL_GROUP,
        /** Several such along each axis. */
        FULL_GROUPS;

        boolean isFull() {
            return this == FULL_GROUP || this == FULL_GROUPS;
        }
    }

    private LaunchShapes() {}

    static Launch suggest(Function kernel, Signature signature, Shape shape) {
        int axes = shape == Shape.ALONE ? 0 : axesUsed(kernel);
        Extent group = signature.requiredGroup();
        if (group == null && shape.isFull()) {
            group = new Extent(signature.maximumGroupSize(), 1, 1);
        } else if (group == null) {
            int line = GROUPS.getFirst().x();
            group = switch (axes < 2 ? Shape.SQUARE : shape) {
                case ROW -> new Extent(line, 1, 1);
                case COLUMN -> new Extent(1, line, 1);
                case TILE -> TILE_GROUP;
                default -> axes == 0 ? new Extent(1, 1, 1) : GROUPS.get(axes - 1);
            };
            int size = Math.clamp(
                    group.volume(),
                    Math.min(KernelSignatures.minimumGroupSize(kernel), signature.maximumGroupSize()),
                    signature.maximumGroupSize());
            group = size == group.volume() ? group : new Extent(size, 1, 1);
        }
        int count = shape == Shape.LARGE ? 4 : shape == Shape.FULL_GROUP ? 1 : 2;
        Extent grid = new Extent(group.x() * (axes > 0 ? count : 1), group.y() * (axes > 1 ? count : 1), group.z());
        return Launch.of(signature, Math.max(axes, grid.z() > 1 ? 3 : grid.y() > 1 ? 2 : 1), grid, group, Extent.ZERO);
    }

    /** Whether a kernel looks made for groups of just its largest size, as Triton's are: it states one, and has dynamic LDS. */
    static boolean worksOnTiles(Function kernel) {
        return kernel.attributes().has("amdgpu-flat-work-group-size")
                && kernel.metadata("kernel_arg_addr_space") == null
                && kernel.module().variables().stream().anyMatch(MemorySpaces::isDynamicLocal);
    }

    private static int axesUsed(Function kernel) {
        int axes = 0;
        Set<Function> seen = new HashSet<>(Set.of(kernel));
        Deque<Function> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Instruction instruction : pending.remove().instructions()) {
                Function callee = instruction.calledFunction();
                if (callee != null && seen.add(callee)) {
                    pending.add(callee);
                }
                axes = Math.max(axes, callee == null ? 0 : axesOf(instruction, callee));
            }
        }
        return axes;
    }

    private static int axesOf(Instruction call, Function callee) {
        Overload overload = BuiltinActions.overloadOf(callee);
        if (overload != null && overload.builtin().family() == Builtin.Family.WORK_ITEM) {
            boolean isPosition = overload.builtin().valueBeyondGrid() == 0 && call.argumentCount() == 1;
            return isPosition && call.operand(0) instanceof ConstantInt axis
                    ? Math.clamp(axis.signedValue() + 1, 1, GROUPS.size())
                    : 1;
        }
        return switch (callee.intrinsic()) {
            case AMDGCN_WORKITEM_ID_X, AMDGCN_WORKGROUP_ID_X, AMDGCN_MBCNT_LO -> 1;
            case AMDGCN_WORKITEM_ID_Y, AMDGCN_WORKGROUP_ID_Y -> 2;
            case AMDGCN_WORKITEM_ID_Z, AMDGCN_WORKGROUP_ID_Z -> 3;
            default -> 0;
        };
    }
}
