package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Leaf;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** How LLVM's calling conventions for AMDGPU pass a value: as a list of scalars that each fill one or two registers. */
final class RegisterForm {
    private final boolean has16BitInstructions;

    RegisterForm(Target target) {
        has16BitInstructions = target.has(Feature.INSTRUCTIONS_16_BIT);
    }

    /** The types of the parts, in order; none for {@code void} or an empty aggregate. */
    List<Type> partTypes(Type type, DataLayout layout) {
        List<Type> parts = new ArrayList<>();
        if (!type.isVoid()) {
            for (Leaf leaf : Leaf.of(type, layout)) {
                parts.addAll(leafPartTypes(leaf.type(), layout));
            }
        }
        return parts;
    }

    private List<Type> leafPartTypes(Type type, DataLayout layout) {
        if (isPacked(type)) {
            return Collections.nCopies(Words.count(type.bits()), Type.I32);
        }
        Type scalar = type.scalar();
        long bits = layout.bits(scalar);
        if (bits > Long.SIZE) {
            return Collections.nCopies(type.lanes() * Words.count(bits), Type.I32);
        }
        Type part = scalar;
        if (scalar.isInteger()) {
            part = bits <= Words.BITS ? Type.I32 : Type.I64;
        } else if (bits == Short.SIZE && !has16BitInstructions) {
            part = Type.FLOAT;
        } else if (scalar == Type.BFLOAT) {
            part = Type.I32;
        }
        return Collections.nCopies(type.lanes(), part);
    }

    private boolean isPacked(Type type) {
        return has16BitInstructions && type.isVector() && type.scalar().bits() == Short.SIZE;
    }

    /** Takes a value apart. Narrow integers get their sign extension if {@code signed}, and else zeros. */
    List<Value> encode(Builder b, Value value, boolean signed) {
        List<Value> parts = new ArrayList<>();
        for (Value leaf : Leaf.extractAll(b, value)) {
            if (isPacked(leaf.type())) {
                Collections.addAll(parts, Words.split(b, leaf));
                continue;
            }
            List<Type> laneParts = leafPartTypes(leaf.type().scalar(), b.dataLayout());
            for (Value lane : Words.lanes(b, leaf)) {
                Type part = laneParts.getFirst();
                if (lane.type() == part) {
                    parts.add(lane);
                } else if (part == Type.FLOAT) {
                    parts.add(b.fpext(lane, part));
                } else {
                    Type padded = b.types().integer(laneParts.size() * part.bits());
                    Value bits = b.cast(signed ? Opcode.SEXT : Opcode.ZEXT, Scalars.toInteger(b, lane), padded);
                    Collections.addAll(parts, padded == part ? new Value[] {bits} : Words.split(b, bits));
                }
            }
        }
        return parts;
    }

    /** The inverse of {@link #encode}. */
    Value decode(Builder b, List<? extends Value> parts, Type type) {
        List<Value> leaves = new ArrayList<>();
        int next = 0;
        for (Leaf leaf : Leaf.of(type, b.dataLayout())) {
            int count = leafPartTypes(leaf.type(), b.dataLayout()).size();
            leaves.add(decodeLeaf(b, parts.subList(next, next + count).toArray(new Value[0]), leaf.type()));
            next += count;
        }
        return Leaf.insertAll(b, leaves, type);
    }

    private Value decodeLeaf(Builder b, Value[] parts, Type type) {
        if (isPacked(type)) {
            return Words.assemble(b, parts, type);
        }
        Type scalar = type.scalar();
        int perLane = parts.length / type.lanes();
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < parts.length; i += perLane) {
            if (parts[i].type() == Type.I32) {
                lanes.add(Words.assemble(b, Arrays.copyOfRange(parts, i, i + perLane), scalar));
            } else {
                lanes.add(b.cast(scalar.isFloat() ? Opcode.FPTRUNC : Opcode.TRUNC, parts[i], scalar));
            }
        }
        return type.isVector() ? b.vector(lanes) : lanes.getFirst();
    }
}
