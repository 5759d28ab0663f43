package dev.wavesmith.ir.text;

import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.OperandBundle;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what follows {@code call}. */
final class CallParser {
    private final Parsers parsers;
    private final Lexer lexer;
    private final LocalScope scope;
    private final DebugRecordParser debugRecords;
    private final List<Value> operands = new ArrayList<>();
    private final List<AttributeSet> parameterAttributes = new ArrayList<>();

    CallParser(Parsers parsers, LocalScope scope, DebugRecordParser debugRecords) {
        this.parsers = parsers;
        this.lexer = parsers.lexer();
        this.scope = scope;
        this.debugRecords = debugRecords;
    }

    /** The call; or null if it stands for a debug record, which is then added to {@code records}. */
    @Nullable
    Instruction call(List<DebugRecord> records) {
        AttributeParser attributes = parsers.attributes();
        CallingConvention convention = attributes.callingConvention();
        AttributeSet resultAttributes = attributes.valueAttributes();
        int addressSpace =
                parsers.types().addressSpace(parsers.module().dataLayout().programAddressSpace());
        Type written = parsers.types().type();
        int calleeStart = lexer.start;
        String name = lexer.token == Token.GLOBAL ? lexer.symbol.text : "";
        DebugRecord.Kind debugKind = Upgrades.debugRecordKind(name);
        if (debugKind != null) {
            lexer.advance();
            records.add(debugRecords.intrinsicCall(debugKind));
            return null;
        }
        Value callee = directCallee();
        arguments();
        FunctionType type = written instanceof FunctionType given ? given : signature(written, callee);
        AttributeSet functionAttributes = attributes.callAttributes();
        List<OperandBundle> bundles = lexer.token == Token.OPEN_BRACKET ? bundles() : List.of();
        if (callee == null) {
            callee = name.startsWith("llvm.")
                    ? parsers.undeclared().declare(name, type, lexer.position(calleeStart))
                    : indirectCallee(calleeStart, type, addressSpace);
        }
        operands.add(callee);
        Instruction call = new Instruction(Opcode.CALL, type.returnType(), operands.toArray(new Value[operands.size()]))
                .setSourceType(type)
                .setCallingConvention(convention);
        if (!functionAttributes.isEmpty() || !resultAttributes.isEmpty() || !parameterAttributes.isEmpty()) {
            call.setAttributeList(new AttributeList(functionAttributes, resultAttributes, parameterAttributes));
        }
        return bundles.isEmpty() ? call : call.setBundles(bundles);
    }

    /** Steps over the callee. Null unless it is a declared global or assembly: others need the type of the call. */
    private @Nullable Value directCallee() {
        if (lexer.accept("asm")) {
            Set<InlineAsm.Option> options = EnumSet.noneOf(InlineAsm.Option.class);
            for (InlineAsm.Option option : InlineAsm.Option.values()) {
                if (lexer.accept(option.name().toLowerCase(Locale.ROOT))) {
                    options.add(option);
                }
            }
            String text = lexer.take(Token.STRING);
            lexer.expect(Token.COMMA);
            return new InlineAsm(text, lexer.take(Token.STRING), options);
        }
        if (lexer.token != Token.GLOBAL) {
            parsers.constants().skip();
            return null;
        }
        Value callee = parsers.constants().peekGlobal();
        lexer.advance();
        return callee;
    }

    private Value indirectCallee(int start, FunctionType type, int addressSpace) {
        int resume = lexer.start;
        lexer.seek(start);
        Value callee = parsers.value(parsers.module().pointerTo(type, addressSpace), scope);
        lexer.seek(resume);
        return callee;
    }

    private void arguments() {
        operands.clear();
        parameterAttributes.clear();
        lexer.expect(Token.OPEN_PARENTHESIS);
        if (lexer.token != Token.CLOSE_PARENTHESIS) {
            do {
                if (!lexer.accept(Token.ELLIPSIS)) {
                    argument();
                }
            } while (lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
    }

    private void argument() {
        Type type = parsers.types().valueType();
        AttributeSet attributes = parsers.attributes().valueAttributes();
        if (!attributes.isEmpty()) {
            while (parameterAttributes.size() < operands.size()) {
                parameterAttributes.add(AttributeSet.EMPTY);
            }
            parameterAttributes.add(attributes);
        }
        operands.add(
                type == Type.METADATA
                        ? new MetadataOperand(parsers.metadata().metadata())
                        : parsers.value(type, scope));
    }

    /** The type that the arguments imply; nearly always the callee's, which saves looking it up. */
    private FunctionType signature(Type returnType, @Nullable Value callee) {
        if (callee instanceof Function function && matches(function.functionType(), returnType)) {
            return function.functionType();
        }
        List<Type> parameters = new ArrayList<>(operands.size());
        for (Value operand : operands) {
            parameters.add(operand.type());
        }
        return parsers.module().types().function(returnType, parameters, false);
    }

    private boolean matches(FunctionType type, Type returnType) {
        boolean matches = type.returnType() == returnType
                && !type.isVariadic()
                && type.parameters().size() == operands.size();
        for (int i = 0; matches && i < operands.size(); i++) {
            matches = type.parameters().get(i) == operands.get(i).type();
        }
        return matches;
    }

    private List<OperandBundle> bundles() {
        List<OperandBundle> bundles = new ArrayList<>();
        lexer.advance();
        do {
            String tag = lexer.take(Token.STRING);
            int before = operands.size();
            lexer.expect(Token.OPEN_PARENTHESIS);
            if (lexer.token != Token.CLOSE_PARENTHESIS) {
                do {
                    operands.add(parsers.typedValue(scope));
                } while (lexer.accept(Token.COMMA));
            }
            lexer.expect(Token.CLOSE_PARENTHESIS);
            bundles.add(new OperandBundle(tag, operands.size() - before));
        } while (lexer.accept(Token.COMMA));
        lexer.expect(Token.CLOSE_BRACKET);
        return bundles;
    }
}
