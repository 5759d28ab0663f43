package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Block;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the registers that operands were last copied to, so that one copy serves several users. A copy is made again
 * rather than kept alive for long. Only scalar constants, which are cheap to keep and to spill, outlive their block.
 */
final class RecentCopies {
    /** In instructions. */
    private static final int REUSE_DISTANCE = 96;

    private static final int CONSTANT_REUSE_DISTANCE = 512;

    private static final class Key {
        private final Bank bank;
        private final int width;
        private final Operand[] parts;

        Key(Bank bank, int width, Operand[] parts) {
            this.bank = bank;
            this.width = width;
            this.parts = parts;
        }

        boolean isScalarConstant() {
            for (Operand part : parts) {
                if (part instanceof Registers) {
                    return false;
                }
            }
            return bank == Bank.SGPR;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key that
                    && bank == that.bank
                    && width == that.width
                    && Arrays.equals(parts, that.parts);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(parts);
        }
    }

    private record Copy(Registers registers, Block block, int lastUse) {}

    private final BlockOrder order;
    private final Map<Key, Copy> copies = new HashMap<>();

    RecentCopies(BlockOrder order) {
        this.order = order;
    }

    /** Registers that hold these parts at an instruction count {@code now}, and are worth reusing; or null. */
    @Nullable
    Registers find(Bank bank, int width, Operand[] parts, Block block, int now) {
        Key key = new Key(bank, width, parts);
        Copy copy = copies.get(key);
        if (copy == null) {
            return null;
        }
        int distance = now - copy.lastUse();
        boolean isAtHand = key.isScalarConstant()
                ? distance <= CONSTANT_REUSE_DISTANCE && order.alwaysRunsBefore(copy.block(), block)
                : distance <= REUSE_DISTANCE && copy.block() == block;
        if (!isAtHand) {
            return null;
        }
        copies.put(key, new Copy(copy.registers(), copy.block(), now));
        return copy.registers();
    }

    void add(Registers registers, Operand[] parts, Block block, int now) {
        copies.put(new Key(registers.bank(), registers.dwords(), parts), new Copy(registers, block, now));
    }

    void clear() {
        copies.clear();
    }
}
