package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells a function where the kernel that runs it keeps an LDS variable. It is a constant array with a row for each kernel
 * and a column for each variable. A kernel's id is the number of its row, and calls pass it on in a register.
 */
final class LdsTable {
    private static final String NAME = "llvm.amdgcn.lds.offset.table";
    private static final String KERNEL_ID = "llvm.amdgcn.lds.kernel.id";
    private static final String NO_KERNEL_ID = "amdgpu-no-lds-kernel-id";

    private final List<GlobalVariable> columns;
    private final GlobalVariable addresses;

    /** Adds the table to the module, numbers the kernels, and makes all that they call pass the number on. */
    LdsTable(
            IrModule module,
            LdsUses uses,
            List<GlobalVariable> columns,
            Map<Function, Map<GlobalVariable, Long>> rows) {
        this.columns = columns;
        Constants constants = module.constants();
        List<Constant> cells = new ArrayList<>();
        Set<Function> passers = new LinkedHashSet<>();
        rows.forEach((kernel, row) -> {
            Constant id = constants.i32(cells.size() / columns.size());
            kernel.setMetadata(KERNEL_ID, MetadataNode.tuple(new Metadata.Wrapped(id)));
            columns.forEach(variable ->
                    cells.add(constants.i32(row.getOrDefault(variable, 0L).intValue())));
            passers.addAll(uses.reachableFrom(kernel));
        });
        passers.forEach(LdsTable::passKernelId);

        Type type = module.types().array(Type.I32, cells.size());
        addresses = module.addVariable(NAME, type, AmdgpuSpace.CONSTANT);
        addresses.setInitializer(constants.aggregate(type, cells));
        addresses.setConstant(true);
        addresses.setLinkage(Linkage.INTERNAL);
    }

    /** Shaders have no id, and their functions get none. A module that has a table already has used the ids up. */
    static boolean canServe(Function entry, LdsUses uses) {
        return entry.isKernel()
                && entry.metadata(KERNEL_ID) == null
                && entry.module().global(NAME) == null
                && uses.reachableFrom(entry).stream()
                        .noneMatch(function -> function.callingConvention() == CallingConvention.AMDGPU_GFX);
    }

    private static void passKernelId(Function function) {
        function.removeAttribute(NO_KERNEL_ID);
        for (Instruction call : function.instructions()) {
            if (call.is(Opcode.CALL)) {
                AttributeList attributes = call.attributeList();
                call.setAttributeList(
                        attributes.withFunction(attributes.function().without(NO_KERNEL_ID)));
            }
        }
    }

    boolean has(GlobalVariable variable) {
        return columns.contains(variable);
    }

    /** Loads the variable's address at the start of a function. */
    Value lookUp(GlobalVariable variable, Function user) {
        Builder b = Builder.before(user.entry().first());
        Value row = b.mul(b.intrinsic(Intrinsic.AMDGCN_LDS_KERNEL_ID, Type.I32), (long) columns.size() * Integer.BYTES);
        Value cell = b.pointerAdd(
                b.pointerAdd(addresses, b.zext(row, Type.I64)), (long) columns.indexOf(variable) * Integer.BYTES);
        return b.load(variable.type(), cell, Integer.BYTES);
    }
}
