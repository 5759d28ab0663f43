package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;

/** Consecutive 32-bit registers, from {@code unit} on: physical ones, or all or part of one virtual register. */
public record Registers(Bank bank, int unit, int dwords) implements Operand {
    public static final Registers M0 = new Registers(Bank.SGPR, Units.M0, 1);
    public static final Registers NULL = new Registers(Bank.SGPR, Units.NULL, 1);

    public static Registers sgpr(int index, int dwords) {
        return new Registers(Bank.SGPR, Units.FIRST_SGPR + index, dwords);
    }

    public static Registers vgpr(int index, int dwords) {
        return new Registers(Bank.VGPR, Units.FIRST_VGPR + index, dwords);
    }

    public static Registers agpr(int index, int dwords) {
        return new Registers(Bank.AGPR, Units.FIRST_AGPR + index, dwords);
    }

    public static Registers exec(Target target) {
        return new Registers(Bank.SGPR, Units.EXEC, target.laneMaskDwords());
    }

    public static Registers vcc(Target target) {
        return new Registers(Bank.SGPR, Units.VCC, target.laneMaskDwords());
    }

    public static Registers of(Register register) {
        int unit = Units.of(register);
        return new Registers(Units.bank(unit), unit, register.dwords());
    }

    public boolean isVirtual() {
        return unit >= Units.FIRST_VIRTUAL;
    }

    public boolean isVector() {
        return bank != Bank.SGPR;
    }

    /** The unit after the last. */
    public int end() {
        return unit + dwords;
    }

    public Registers dword(int offset) {
        return part(offset, 1);
    }

    public Registers part(int offset, int count) {
        return count == dwords ? this : new Registers(bank, unit + offset, count);
    }

    public boolean overlaps(Registers other) {
        return unit < other.end() && other.unit < end();
    }

    /** These physical registers as the instruction set names them. */
    public Register physical() {
        if (isVirtual()) {
            throw new IllegalStateException("unit " + unit + " has no register yet");
        }
        return Units.register(unit, dwords);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Registers that && unit == that.unit && dwords == that.dwords;
    }

    @Override
    public int hashCode() {
        return unit * 64 + dwords;
    }
}
