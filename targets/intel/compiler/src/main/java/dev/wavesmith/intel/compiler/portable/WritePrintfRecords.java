package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.codegen.portable.PrintfCalls;
import dev.wavesmith.intel.compiler.abi.DataSegments;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.intel.isa.zebin.PrintedType;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.legalize.Flow;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns OpenCL's {@code printf} into a record in the runtime's buffer; see {@link PrintedType}. */
public final class WritePrintfRecords implements ModulePass {
    @Override
    public void run(IrModule module) {
        if (module.functions().stream().noneMatch(PrintfCalls::isPrintf)) {
            return;
        }
        Map<String, GlobalVariable> strings = new HashMap<>();
        for (Function function : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL).reversed()) {
                if (call.calledFunction() instanceof Function callee && PrintfCalls.isPrintf(callee)) {
                    new PrintfRecord(call, strings).write();
                }
            }
        }
    }

    private static final class PrintfRecord {
        private final Instruction call;
        private final Builder b;
        private final Map<String, GlobalVariable> strings;

        /** By offset. */
        private final Map<Integer, Value> fields = new LinkedHashMap<>();

        private int size;

        PrintfRecord(Instruction call, Map<String, GlobalVariable> strings) {
            this.call = call;
            this.strings = strings;
            b = Builder.before(call);
        }

        void write() {
            String format = PrintfCalls.format(call);
            append(hostAddress(format));
            List<String> letters = PrintfCalls.conversions(format).toList();
            for (int index = 0; index < letters.size(); index++) {
                if (index + 1 < call.argumentCount()) {
                    add(call.operand(index + 1), letters.get(index));
                } else {
                    add(PrintedType.MISSING);
                }
            }
            Value isFull = b.not(store());
            if (call.type().isInteger()) {
                call.replaceWith(b.sext(isFull, call.type()));
            } else if (call.type().isVoid()) {
                call.erase();
            } else {
                throw call.error("printf gives an integer, not " + call.type());
            }
        }

        private Value hostAddress(String text) {
            GlobalVariable string =
                    strings.computeIfAbsent(text, _ -> DataSegments.addString(b.module(), text, strings.size()));
            return b.module().constants().cast(Opcode.PTRTOINT, string, Type.I64);
        }

        private Value literal(Value pointer) {
            if (!(PrintfCalls.text(pointer, b.module()) instanceof String text)) {
                throw call.error("on Xe2, the strings that printf prints must be literals");
            }
            return hostAddress(text);
        }

        private void add(PrintedType type, Value... values) {
            append(b.i32(type.tag()));
            List.of(values).forEach(this::append);
        }

        private void append(Value field) {
            fields.put(size, field);
            size += field.type().bits() / Byte.SIZE;
        }

        private void add(Value value, String letter) {
            Type type = value.type();
            if (type.isPointer() && letter.equals("s")) {
                add(PrintedType.STRING, TracedChoice.of(call, value, Type.I64, this::literal));
            } else if (type.isPointer()) {
                add(PrintedType.POINTER, b.ptrToInt(value, Type.I64));
            } else if (type.isVector()) {
                add(typeOf(type), b.i32(type.lanes()));
                int laneBytes = typeOf(type).bytes();
                for (int lane = 0; lane < type.lanes(); lane++) {
                    Value element = b.extractElement(value, lane);
                    append(laneBytes < Integer.BYTES ? element : widened(element, letter));
                }
                size += type.lanes() * Math.max(Integer.BYTES - laneBytes, 0);
            } else {
                add(typeOf(type), widened(value, letter));
            }
        }

        private PrintedType typeOf(Type type) {
            Type scalar = type.scalar();
            if ((!scalar.isInteger() && !scalar.isFloat()) || scalar.bits() > Long.SIZE) {
                throw call.error("printf cannot print " + type);
            }
            boolean isWide = scalar.bits() > Integer.SIZE;
            if (!type.isVector()) {
                return scalar.isFloat()
                        ? (isWide ? PrintedType.DOUBLE : PrintedType.FLOAT)
                        : isWide ? PrintedType.LONG : PrintedType.INT;
            }
            if (scalar.isFloat()) {
                return isWide ? PrintedType.DOUBLES : PrintedType.FLOATS;
            }
            return scalar == Type.I8
                    ? PrintedType.BYTES
                    : scalar == Type.I16 ? PrintedType.SHORTS : isWide ? PrintedType.LONGS : PrintedType.INTS;
        }

        private Value widened(Value value, String letter) {
            boolean isWide = value.type().bits() > Integer.SIZE;
            if (value.type().isFloat()) {
                return isWide ? value : b.fpext(value, Type.FLOAT);
            }
            return b.cast("di".contains(letter) ? Opcode.SEXT : Opcode.ZEXT, value, isWide ? Type.I64 : Type.I32);
        }

        /** Takes room in the buffer and fills it. Returns whether there was enough. */
        private Value store() {

            Type global = b.types().pointer(AddressSpaces.SPIR.numberOf(AddressSpaces.Region.GLOBAL));
            Value buffer = XePrimitives.payload(b, global, PayloadArgument.Kind.PRINTF_BUFFER, -1, 0);
            Value start = b.atomicRmw(AtomicOperation.ADD, buffer, b.i32(size), AtomicOrdering.MONOTONIC, "device");
            Value place = b.pointerAdd(buffer, b.zext(start, Type.I64));
            Value fits = b.icmp(Predicate.ULE, start, PrintedType.BUFFER_BYTES - size);
            Value endsHere = b.and(b.not(fits), b.icmp(Predicate.ULE, start, PrintedType.BUFFER_BYTES - Integer.BYTES));
            Flow.ifThen(b, call, fits, "printf");
            fields.forEach((offset, field) ->
                    b.store(field, b.pointerAdd(place, offset), DataLayout.alignmentAt(Integer.BYTES, offset)));
            Flow.ifThen(b, call, endsHere, "printf.full");
            b.store(b.i32(PrintedType.END), place);
            b.placeBefore(call);
            return fits;
        }
    }
}
