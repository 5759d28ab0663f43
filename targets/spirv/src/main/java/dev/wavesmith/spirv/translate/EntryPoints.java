package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.grammar.OperandKind;
import dev.wavesmith.spirv.mapping.GlobalDeclarations;
import java.util.List;

/** Declares kernels as entry points, with the execution modes that their metadata asks for. */
final class EntryPoints {
    /** The types that {@code VecTypeHint} can name, in the order of their codes. */
    private static final List<Type> HINTED_TYPES =
            List.of(Type.I8, Type.I16, Type.I32, Type.I64, Type.HALF, Type.FLOAT, Type.DOUBLE);

    private final IrModule source;
    private final GlobalDeclarations globals;
    private final ModuleBuilder module;

    EntryPoints(IrModule source, GlobalDeclarations globals) {
        this.source = source;
        this.globals = globals;
        this.module = globals.module();
    }

    void declare(Function kernel) {
        int id = globals.function(kernel).number();
        module.entryPoint(id, kernel.name());
        List<MetadataNode> listed = source.namedMetadata("spirv.ExecutionMode");
        boolean setsDefaults = false;
        for (MetadataNode node : listed) {
            if (node.operandCount() > 1 && kernel.equals(node.value(0))) {
                long number = node.integer(1, -1);
                if (!(OperandKind.EXECUTION_MODE.find((int) number) instanceof ExecutionMode mode)) {
                    throw new Unsupported("execution mode " + number + " is not one of SPIR-V for OpenCL");
                }
                module.executionMode(id, mode, operands(mode, node));
                setsDefaults |= mode == ExecutionMode.FPFastMathDefault;
            }
        }
        sizes(id, kernel, "reqd_work_group_size", ExecutionMode.LocalSize);
        sizes(id, kernel, "work_group_size_hint", ExecutionMode.LocalSizeHint);
        sizes(id, kernel, "intel_reqd_sub_group_size", ExecutionMode.SubgroupSize);
        if (module.requirements().allows(ExecutionMode.MaxWorkgroupSizeINTEL)) {
            sizes(id, kernel, "max_work_group_size", ExecutionMode.MaxWorkgroupSizeINTEL);
        }
        MetadataNode hint = kernel.metadata("vec_type_hint");
        Value example = hint == null || hint.operandCount() == 0 ? null : hint.value(0);
        if (example != null && HINTED_TYPES.contains(example.type().scalar())) {
            int lanes = example.type().isVector() ? example.type().lanes() : 0;
            int code = lanes << Short.SIZE | HINTED_TYPES.indexOf(example.type().scalar());
            module.executionMode(id, ExecutionMode.VecTypeHint, code);
        }
        boolean isListed =
                setsDefaults || (!listed.isEmpty() && module.environment().followsLlc());
        if (!isListed && !source.namedMetadata().containsKey("opencl.enable.FP_CONTRACT")) {
            module.executionMode(id, ExecutionMode.ContractionOff);
        }
    }

    /** The defaults for a type of float are given by a value of that type, and a mask. */
    private int[] operands(ExecutionMode mode, MetadataNode node) {
        if (mode != ExecutionMode.FPFastMathDefault) {
            return globals.annotations().operands(mode, node, 2);
        }
        if (node.operandCount() != 4
                || !(node.value(2) instanceof Value example)
                || !example.type().isFloat()) {
            throw new Unsupported("FPFastMathDefault takes a float and a mask");
        }
        return new int[] {
            globals.types().of(example.type()).id(),
            module.constants().i32((int) node.integer(3, 0)).number()
        };
    }

    /** A size that the metadata leaves out is 1. */
    private void sizes(int id, Function kernel, String kind, ExecutionMode mode) {
        MetadataNode node = kernel.metadata(kind);
        if (node != null) {
            int[] sizes = new int[mode.operands().size()];
            for (int axis = 0; axis < sizes.length; axis++) {
                sizes[axis] = axis < node.operandCount() ? (int) node.integer(axis, 1) : 1;
            }
            module.executionMode(id, mode, sizes);
        }
    }
}
