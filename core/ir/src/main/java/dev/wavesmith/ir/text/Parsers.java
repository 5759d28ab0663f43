package dev.wavesmith.ir.text;

import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** The parsers that the whole of one file shares. */
record Parsers(
        Lexer lexer,
        IrModule module,
        Dialect dialect,
        TypeParser types,
        ConstantParser constants,
        AttributeParser attributes,
        MetadataParser metadata,
        UndeclaredIntrinsics undeclared) {
    static Parsers of(Lexer lexer, IrModule module, Dialect dialect) {
        TypeParser types = new TypeParser(lexer, module);
        ConstantParser constants = new ConstantParser(lexer, types, module);
        return new Parsers(
                lexer,
                module,
                dialect,
                types,
                constants,
                new AttributeParser(lexer, types, dialect),
                new MetadataParser(lexer, types, constants),
                new UndeclaredIntrinsics(module));
    }

    Value value(Type type, LocalScope scope) {
        return scope.atLocal() ? scope.use(type) : constants.constant(type);
    }

    Value typedValue(LocalScope scope) {
        return value(types.valueType(), scope);
    }
}
