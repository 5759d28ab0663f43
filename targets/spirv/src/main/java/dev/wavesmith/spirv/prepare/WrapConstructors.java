package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.spirv.grammar.ExecutionMode;
import dev.wavesmith.spirv.mapping.AccessPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Calls a module's constructors and destructors from kernels in the {@code Initializer} and {@code Finalizer} modes. */
public final class WrapConstructors implements ModulePass {
    private record Entry(long priority, Function function) {}

    @Override
    public void run(IrModule module) {
        wrap(module, "llvm.global_ctors", ExecutionMode.Initializer);
        wrap(module, "llvm.global_dtors", ExecutionMode.Finalizer);
    }

    private static void wrap(IrModule module, String name, ExecutionMode mode) {
        GlobalVariable list = module.variable(name);
        if (list == null || !(list.initializer() instanceof ConstantAggregate rows)) {
            return;
        }
        List<Entry> entries = new ArrayList<>();
        for (Constant row : rows.elements()) {
            if (row instanceof ConstantAggregate fields
                    && fields.elements().size() > 1
                    && fields.elements().getFirst() instanceof ConstantInt priority
                    && AccessPath.withoutCasts(fields.elements().get(1)) instanceof Function function
                    && function.arguments().isEmpty()) {
                entries.add(new Entry(priority.unsignedValue(), function));
            }
        }
        entries.sort(Comparator.comparingLong(Entry::priority));
        Function kernel = module.addFunction(
                name.replace("llvm.", "spirv."), module.types().function(Type.VOID));
        kernel.setCallingConvention(CallingConvention.SPIR_KERNEL);
        kernel.setPosition(list.position());
        Builder b = Builder.atEnd(kernel.addBlock(""));
        for (Entry entry : mode == ExecutionMode.Finalizer ? entries.reversed() : entries) {
            b.call(entry.function());
        }
        b.ret();
        List<MetadataNode> modes = new ArrayList<>(module.namedMetadata("spirv.ExecutionMode"));
        modes.add(MetadataNode.tuple(new Metadata.Wrapped(kernel), new Metadata.Wrapped(b.i32(mode.value()))));
        module.namedMetadata().put("spirv.ExecutionMode", modes);
        module.remove(list);
    }
}
