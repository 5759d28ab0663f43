package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.HiddenArgument;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.codegen.portable.PrintfCalls;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Flow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns OpenCL's {@code printf} into a record in the runtime's buffer: the number of the format, then the arguments, each
 * padded to whole words. The formats go into the metadata, with the sizes of their arguments. The buffer starts with two
 * words, the bytes that records take so far and its size. All this is as in LLVM and ROCm.
 */
public final class LowerPrintf implements ModulePass {
    private static final String FORMATS = "llvm.printf.fmts";
    private static final int HEADER_BYTES = 8;

    private final boolean hasNoLibrary;

    /** @param hasNoLibrary whether nothing will be linked in that defines C's {@code printf} or {@code __printf_alloc} */
    public LowerPrintf(boolean hasNoLibrary) {
        this.hasNoLibrary = hasNoLibrary;
    }

    @Override
    public void run(IrModule module) {
        Set<Function> printfs = new HashSet<>();
        for (Function function : module.functions()) {
            if (PrintfCalls.isPrintf(function)) {
                printfs.add(function);
            }
        }
        Function allocator =
                hasNoLibrary && module.function("__printf_alloc") instanceof Function found && found.isDeclaration()
                        ? found
                        : null;
        if (printfs.isEmpty() && allocator == null) {
            return;
        }
        boolean usesBuffer = false;
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions()) {
                if (!(call.calledFunction() instanceof Function callee) || call.argumentCount() == 0) {
                    continue;
                }
                if (printfs.contains(callee) && isOpenCl(call)) {
                    lower(call);
                    usesBuffer = true;
                } else if (callee == allocator
                        && call.type().isPointer()
                        && call.operand(0).type() == Type.I32) {
                    Builder b = Builder.before(call);
                    call.replaceWith(b.addrSpaceCast(allocate(b, call, call.operand(0)), call.type()));
                    usesBuffer = true;
                }
            }
        }
        if (usesBuffer) {
            module.definitions()
                    .forEach(function -> function.setAttributeList(function.attributeList()
                            .withFunction(function.attributes().without("amdgpu-no-implicitarg-ptr"))));
        }
    }

    private boolean isOpenCl(Instruction call) {
        Type format = call.operand(0).type();
        return format.isPointer()
                && (format.addressSpace() == AmdgpuSpace.CONSTANT
                        || (hasNoLibrary && PrintfCalls.text(call.operand(0), call.module()) != null));
    }

    private static void lower(Instruction call) {
        IrModule module = call.module();
        String format = PrintfCalls.format(call);
        if (!Platform.of(module).isHsa()) {
            throw call.error("printf needs the HSA runtime");
        }
        Builder b = Builder.before(call);
        List<MetadataNode> formats = module.namedMetadata().computeIfAbsent(FORMATS, _ -> new ArrayList<>());
        int number = formats.size() + 1;
        List<Printed> fields = fields(b, call, format);
        StringBuilder entry = new StringBuilder(number + ":" + fields.size() + ":");
        fields.forEach(field -> entry.append(field.size()).append(':'));
        formats.add(MetadataNode.tuple(new Metadata.Text(entry + escaped(format))));

        Value record = allocate(
                b,
                call,
                b.i32(Integer.BYTES + fields.stream().mapToInt(Printed::size).sum()));
        Value isFull = b.icmp(Predicate.EQ, record, b.zero(record.type()));
        Instruction end = Flow.ifThen(b, call, b.not(isFull), "printf");
        b.store(b.i32(number), record);
        long offset = Integer.BYTES;
        for (Printed field : fields) {
            Value place = b.pointerAdd(record, offset);
            if (field.isString()) {
                copyString(b, end, field, place);
            } else {
                b.store(field.value(), place, Integer.BYTES);
            }
            offset += field.size();
        }
        if (call.type().isInteger()) {
            call.replaceWith(b.placeBefore(call).sext(isFull, call.type()));
        } else if (call.type().isVoid()) {
            call.erase();
        } else {
            throw call.error("printf gives an integer, not " + call.type());
        }
    }

    /** One argument in a record. A string is copied there whole. */
    private record Printed(Value value, int size, boolean isString) {}

    private static List<Printed> fields(Builder b, Instruction call, String format) {
        List<Printed> fields = new ArrayList<>();
        for (String letter :
                PrintfCalls.conversions(format).limit(call.argumentCount() - 1L).toList()) {
            Value value = call.operand(fields.size() + 1);
            Type type = value.type();
            if (letter.equals("s") && type.isPointer()) {
                int length = PrintfCalls.text(value, b.module()) instanceof String known
                        ? known.length()
                        : longestString(b.module());
                fields.add(new Printed(value, (int) DataLayout.alignUp(length + 1L, Integer.BYTES), true));
                continue;
            }
            if (!type.scalar().isInteger() && !type.scalar().isFloat() && !type.isPointer()) {
                throw call.error("printf cannot print " + type);
            }
            if (b.dataLayout().allocationSize(type) < Integer.BYTES) {
                Opcode extension =
                        type.scalar().isFloat() ? Opcode.FPEXT : "di".contains(letter) ? Opcode.SEXT : Opcode.ZEXT;
                value = b.cast(extension, value, type.withScalar(extension == Opcode.FPEXT ? Type.FLOAT : Type.I32));
            }
            fields.add(new Printed(value, (int) b.dataLayout().allocationSize(value.type()), false));
        }
        return fields;
    }

    /** OpenCL prints only literal strings, so one that is chosen at run time is among the module's. */
    private static int longestString(IrModule module) {
        return module.variables().stream()
                .mapToInt(variable -> variable.initializer() instanceof ConstantString string
                        ? string.text().length()
                        : 0)
                .max()
                .orElse(0);
    }

    private static void copyString(Builder b, Instruction at, Printed field, Value place) {
        Flow.Repeat loop = Flow.repeat(b, at, "printf.string");
        Instruction index = loop.variable(b.i32(0));
        Value character = b.select(
                b.icmp(Predicate.EQ, index, field.size() - 1),
                b.i8(0),
                b.load(Type.I8, b.pointerAdd(field.value(), index)));
        b.store(character, b.pointerAdd(place, index));
        loop.assign(index, b.add(index, 1));
        loop.repeatWhile(b.icmp(Predicate.NE, character, 0));
    }

    /** The address of a new record, or null if the buffer has no room for it. */
    private static Value allocate(Builder b, Instruction at, Value bytes) {
        Type global = b.types().pointer(AmdgpuSpace.GLOBAL);
        Value hidden = b.intrinsic(Intrinsic.AMDGCN_IMPLICITARG_PTR, b.types().pointer(AmdgpuSpace.CONSTANT));
        Value buffer =
                b.load(global, b.pointerAdd(hidden, HiddenArgument.PRINTF_BUFFER.offset(Platform.of(b.module()))));
        Value room = b.add(b.load(Type.I32, b.pointerAdd(buffer, Integer.BYTES)), -HEADER_BYTES);
        Value seen = b.load(Type.I32, buffer).setAtomic(AtomicOrdering.MONOTONIC, "agent");
        Flow.Repeat loop = Flow.repeat(b, at, "printf.room");
        Instruction used = loop.variable(seen);
        Value end = b.add(used, bytes);
        Value fits = b.icmp(Predicate.ULE, end, room);
        Value outcome = b.cmpxchg(
                buffer, used, b.select(fits, end, used), AtomicOrdering.MONOTONIC, AtomicOrdering.MONOTONIC, "agent");
        loop.assign(used, b.extractValue(outcome, 0));
        loop.repeatWhile(b.and(fits, b.not(b.extractValue(outcome, 1))));
        return b.select(fits, b.pointerAdd(buffer, b.zext(b.add(used, HEADER_BYTES), Type.I64)), b.zero(global));
    }

    private static String escaped(String format) {
        return format.replace("\007", "\\a")
                .replace("\b", "\\b")
                .replace("\f", "\\f")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\013", "\\v")
                .replace(":", "\\72");
    }
}
