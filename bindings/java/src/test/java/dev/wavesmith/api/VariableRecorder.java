package dev.wavesmith.api;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds what a kernel's variables hold at each of its stores to global memory, on the interpreter. It makes the kernel
 * keep a copy of each variable in a part of its first argument, and add all the copies to a log there before each store.
 */
final class VariableRecorder {
    static final int BUFFER_BYTES = 1 << 16;

    private static final int LANE_BYTES = 4096;
    /** A row has the variables, and in its last slot the number of rows so far. */
    private static final int SLOTS = 16;

    private final List<String> names = new ArrayList<>();
    private final byte[] buffer = new byte[BUFFER_BYTES];

    VariableRecorder(SourceFile source, int lanes, byte[] secondArgument) {
        IrModule module = IrReader.read(source);
        Function kernel = module.definitions().getFirst();
        instrument(kernel);
        byte[] text = IrPrinter.print(module).getBytes(StandardCharsets.UTF_8);
        try (Executable interpreter = Executable.load("recorded.ll", text, RunOptions.defaults())) {
            interpreter.run(KernelLaunch.of(kernel.name(), lanes)
                    .withArguments(List.of(KernelArgument.buffer(buffer), KernelArgument.value(secondArgument))));
        }
    }

    /** The variables at each of one lane's stores, in order. */
    List<Map<String, Long>> storesOf(int lane) {
        LongBuffer rows = ByteBuffer.wrap(buffer, (lane + 1) * LANE_BYTES, LANE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
        List<Map<String, Long>> stores = new ArrayList<>();
        for (int row = 1; row <= rows.get(SLOTS - 1); row++) {
            Map<String, Long> variables = new HashMap<>();
            for (String name : names) {
                variables.put(name, rows.get(row * SLOTS + names.indexOf(name)));
            }
            stores.add(variables);
        }
        return stores;
    }

    private void instrument(Function kernel) {
        List<Instruction> instructions = kernel.instructions();
        Builder start = Builder.before(instructions.getFirst());
        Value lane = start.intrinsic(Intrinsic.AMDGCN_WORKITEM_ID_X, Type.I32);
        Value copies = start.pointerAdd(kernel.argument(0), start.mul(start.add(lane, 1), LANE_BYTES));
        Map<Value, DebugRecord> inMemory = new HashMap<>();
        for (Instruction instruction : instructions) {
            List<DebugRecord> records = List.copyOf(instruction.debugRecords());
            Builder here = Builder.before(instruction);
            for (DebugRecord record : records) {
                List<Value> values = record.values();
                if (record.kind() == DebugRecord.Kind.DECLARE) {
                    inMemory.put(values.getFirst(), record);
                } else {
                    // The one expression over two values in the test's kernel is their difference.
                    keep(
                            here,
                            copies,
                            record,
                            values.size() == 1 ? values.get(0) : here.sub(values.get(0), values.get(1)));
                }
            }
            if (instruction.is(Opcode.STORE) && inMemory.containsKey(instruction.pointer())) {
                keep(here, copies, inMemory.get(instruction.pointer()), instruction.operand(0));
            } else if (instruction.is(Opcode.STORE)) {
                log(here, copies);
            }
        }
    }

    private void keep(Builder here, Value copies, DebugRecord record, Value value) {
        String name = record.variable().string("name");
        if (!names.contains(name)) {
            names.add(name);
        }
        here.store(here.zextOrTrunc(value, Type.I64), here.pointerAdd(copies, (long) names.indexOf(name) * Long.BYTES));
    }

    private static void log(Builder here, Value copies) {
        Value counter = here.pointerAdd(copies, (SLOTS - 1L) * Long.BYTES);
        Value rows = here.add(here.load(Type.I64, counter), 1);
        here.store(rows, counter);
        Type row = here.module().types().vector(Type.I64, SLOTS);
        Value end = here.pointerAdd(copies, here.mul(rows, (long) SLOTS * Long.BYTES));
        here.store(here.load(row, copies, Long.BYTES), end, Long.BYTES);
    }
}
