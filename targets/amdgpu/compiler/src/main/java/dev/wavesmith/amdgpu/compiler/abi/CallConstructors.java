package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Replaces the lists of global constructors and destructors by the two kernels that a runtime launches when it loads and
 * unloads a code object. They call this module's functions only, so their symbols are strong: linking two objects that
 * both have one fails, and does not lose constructors.
 */
public final class CallConstructors implements ModulePass {
    /** The kinds of kernel, as the metadata names them. Each has the attribute {@code device-KIND}. */
    public static final List<String> KINDS = List.of("init", "fini");

    private record Entry(long priority, Constant function) {}

    @Override
    public void run(IrModule module) {
        replace(module, "llvm.global_ctors", KINDS.getFirst(), false);
        replace(module, "llvm.global_dtors", KINDS.getLast(), true);
    }

    private static void replace(IrModule module, String listName, String kind, boolean isReversed) {
        GlobalVariable list = module.variable(listName);
        if (list == null) {
            return;
        }
        List<Entry> entries = entriesOf(list);
        module.remove(list);
        if (entries.isEmpty()) {
            return;
        }
        String name = "amdgcn.device." + kind;
        if (module.global(name) != null) {
            throw list.error("'" + listName + "' needs the name '" + name + "' for its kernel, but that is taken");
        }
        FunctionType signature = module.types().function(Type.VOID, List.of(), false);
        Function kernel = module.addFunction(name, signature);
        kernel.setCallingConvention(CallingConvention.AMDGPU_KERNEL);
        kernel.setPosition(list.position());
        kernel.addAttribute(Attribute.string("device-" + kind, ""));
        kernel.addAttribute(Attribute.string(FunctionAttribute.GROUP_SIZE.key(), "1,1"));
        Builder builder = Builder.atEnd(kernel.addBlock("entry"));
        for (Entry entry : isReversed ? entries.reversed() : entries) {
            builder.call(signature, entry.function);
        }
        builder.ret();
    }

    /** By rising priority. */
    private static List<Entry> entriesOf(GlobalVariable list) {
        List<Entry> entries = new ArrayList<>();
        if (list.initializer() instanceof ConstantAggregate array) {
            for (Constant element : array.elements()) {
                if (element instanceof ConstantAggregate fields
                        && fields.elements().size() > 1
                        && fields.elements().get(0) instanceof ConstantInt priority
                        && fields.elements().get(1).type().isPointer()
                        && !fields.elements().get(1).isZero()) {
                    entries.add(new Entry(
                            priority.unsignedValue(), fields.elements().get(1)));
                }
            }
        }
        entries.sort(Comparator.comparingLong(Entry::priority));
        return entries;
    }
}
