package dev.wavesmith.intel.emulator.rules;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.intel.emulator.state.GroupMemory;
import dev.wavesmith.intel.emulator.state.HardwareThread;
import dev.wavesmith.intel.emulator.state.SurfaceStates;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.ExecutionPipe;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeDependence;
import dev.wavesmith.intel.isa.XeDependence.TokenUse;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.List;
import org.junit.jupiter.api.Test;

class XeRulesTest {
    private static XeOperand r(int number, DataType type) {
        return XeOperand.general(number, 0, type, 1);
    }

    private static XeInstruction move(int to, int from, DataType type, XeDependence wait) {
        XeInstruction move = new XeInstruction(XeOpcode.MOV, 16, r(to, type), r(from, type));
        move.setDependence(wait);
        return move;
    }

    private static XeInstruction load(int to, int from) {
        XeInstruction send =
                new XeInstruction(XeOpcode.SEND, 16, r(to, DataType.UD), r(from, DataType.UD), XeOperand.NULL);
        send.setFunction(Subfunction.SLM);
        send.setMessage(new XeInstruction.Message(0x02100500, 0, -1, 0));
        send.setDependence(XeDependence.onToken(TokenUse.SET, 3));
        return send;
    }

    private static void issue(XeInstruction... instructions) {
        GroupMemory memory =
                new GroupMemory(new DeviceMemory(), new SurfaceStates(), new ByteStorage(0), new ByteStorage(0), 1);
        HardwareThread thread = new HardwareThread(memory, XeGpu.REGISTERS, 0, 16);
        Scoreboard scoreboard = new Scoreboard();
        for (int index = 0; index < instructions.length; index++) {
            scoreboard.issue(CheckedInstruction.of(instructions[index], 16 * index, XeGpu.REGISTERS), thread);
        }
    }

    private static void assertWaits(
            XeInstruction first, int to, int from, DataType type, XeDependence enough, XeDependence other) {
        assertDoesNotThrow(() -> issue(first, move(to, from, type, enough)));
        for (XeDependence wait : List.of(XeDependence.NONE, other)) {
            Fault fault = assertThrows(Fault.class, () -> issue(first, move(to, from, type, wait)));
            assertEquals(Fault.Kind.MISSING_WAIT, fault.kind());
        }
    }

    @Test
    void aPipeIsWaitedForByDistance() {
        XeInstruction first = move(2, 1, DataType.D, XeDependence.NONE);
        XeDependence last = XeDependence.onPipe(ExecutionPipe.INTEGER, 1);
        assertWaits(first, 3, 2, DataType.D, last, XeDependence.onPipe(ExecutionPipe.INTEGER, 2));
        assertWaits(first, 2, 3, DataType.F, last, XeDependence.onPipe(ExecutionPipe.FLOAT, 1));
        assertWaits(first, 1, 3, DataType.F, last, XeDependence.onPipe(ExecutionPipe.INFERRED, 1));
        assertDoesNotThrow(() -> issue(first, move(1, 3, DataType.D, XeDependence.NONE)));
    }

    @Test
    void aMessageIsWaitedForByToken() {
        XeDependence sources = XeDependence.onToken(TokenUse.SOURCES, 3);
        assertWaits(load(2, 1), 3, 2, DataType.D, XeDependence.onToken(TokenUse.RESULT, 3), sources);
        assertWaits(load(2, 1), 1, 3, DataType.D, sources, XeDependence.onToken(TokenUse.RESULT, 4));
    }

    private static void assertFaults(Fault.Kind kind, XeInstruction... instructions) {
        assertEquals(kind, assertThrows(Fault.class, () -> issue(instructions)).kind());
    }

    @Test
    void aFlagIsNotWrittenWhileAnotherPipeReadsIt() {
        XeInstruction reader = move(2, 1, DataType.F, XeDependence.NONE);
        reader.setPredication(XeInstruction.Predication.EACH);
        XeInstruction writer = move(4, 3, DataType.D, XeDependence.NONE);
        writer.setCondition(ConditionModifier.EQ);
        assertFaults(Fault.Kind.MISSING_WAIT, reader, writer);
        writer.setDependence(XeDependence.onPipe(ExecutionPipe.FLOAT, 1));
        assertDoesNotThrow(() -> issue(reader, writer));
    }

    @Test
    void writingBytesReadsThem() {
        XeInstruction first = move(2, 1, DataType.D, XeDependence.NONE);
        assertWaits(
                first,
                2,
                3,
                DataType.UB,
                XeDependence.onPipe(ExecutionPipe.INTEGER, 1),
                XeDependence.onPipe(ExecutionPipe.FLOAT, 1));
    }

    @Test
    void aFactorIsNotThatOfTheSumBefore() {
        XeInstruction sum = new XeInstruction(XeOpcode.ADD, 16, r(2, DataType.D), r(3, DataType.D), r(6, DataType.D));
        XeInstruction high = new XeInstruction(XeOpcode.MACH, 16, r(4, DataType.D), r(5, DataType.D), r(6, DataType.D));
        assertFaults(Fault.Kind.HAZARD, sum, high);
        assertDoesNotThrow(() -> issue(sum, move(8, 9, DataType.D, XeDependence.NONE), high));
    }

    @Test
    void aProductOfMatricesIsWaitedForByToken() {
        XeInstruction dpas = new XeInstruction(
                XeOpcode.DPAS, 16, r(8, DataType.F), r(8, DataType.F), r(16, DataType.HF), r(24, DataType.HF));
        dpas.setProduct(new XeInstruction.Product(8, false, false));
        dpas.setDependence(XeDependence.onToken(TokenUse.SET, 3));
        XeDependence sources = XeDependence.onToken(TokenUse.SOURCES, 3);
        assertWaits(dpas, 1, 15, DataType.F, XeDependence.onToken(TokenUse.RESULT, 3), sources);
        assertWaits(dpas, 27, 1, DataType.F, sources, XeDependence.NONE);
    }

    private static void assertIllegal(
            String rule, XeOpcode opcode, int channels, XeOperand destination, XeOperand... sources) {
        Fault fault = assertThrows(Fault.class, () -> issue(new XeInstruction(opcode, channels, destination, sources)));
        assertTrue(String.valueOf(fault.getMessage()).contains(rule), fault.getMessage());
    }

    @Test
    void illegalOperandsAreRefused() {
        assertIllegal("at most two registers", XeOpcode.MOV, 32, r(2, DataType.Q), r(8, DataType.Q));
        assertIllegal("where its destination does", XeOpcode.MOV, 16, r(2, DataType.Q), r(8, DataType.D));
        assertIllegal("spacing of the widest", XeOpcode.MOV, 16, r(2, DataType.W), r(8, DataType.D));
        assertIllegal("64-bit integers", XeOpcode.AND, 16, r(2, DataType.Q), r(4, DataType.Q), r(6, DataType.Q));
        assertIllegal("16 bits", XeOpcode.MUL, 16, r(2, DataType.D), r(4, DataType.D), r(6, DataType.D));
        assertIllegal(
                "third source",
                XeOpcode.MAD,
                16,
                r(2, DataType.D),
                r(4, DataType.D),
                r(6, DataType.D),
                r(8, DataType.UW));
        assertIllegal("past the kernel's", XeOpcode.MOV, 32, r(127, DataType.D), r(8, DataType.D));
    }
}
