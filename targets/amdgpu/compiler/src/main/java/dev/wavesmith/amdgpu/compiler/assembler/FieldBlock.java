package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;

/** A block in which each line gives a field a number. */
abstract class FieldBlock implements AssemblyBlock {
    final AssemblyOutput output;
    final AssemblySymbols symbols;

    FieldBlock(AssemblyOutput output, AssemblySymbols symbols) {
        this.output = output;
        this.symbols = symbols;
    }

    @Override
    public final void read(String text) {
        Line line = new Line(text);
        if (!line.isAtEnd()) {
            int start = line.position();
            String name = readName(line);
            long value = new Expressions(line, symbols).number();
            line.expectEnd();
            assign(name, value, start);
        }
    }

    /** Takes all that comes before the number, and returns the field's name. */
    abstract String readName(Line line);

    /** An error goes to {@code position}. */
    abstract void assign(String name, long value, int position);
}
