package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.DllStorage;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Visibility;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file in two sweeps. The first declares every global and steps over initializers and bodies; the second reads
 * those. So no global is used before it exists, and constants need no way of being patched.
 */
final class ModuleParser {
    /** A name as written: a symbol, or else a number, which is -1 if there is neither. */
    private record Name(@Nullable SymbolName symbol, long number, int offset) {
        String text() {
            return symbol == null ? "" : symbol.text;
        }
    }

    /** The words that may precede the kind of a global. */
    private static final class Prefix {
        @Nullable
        Linkage linkage;

        Visibility visibility = Visibility.DEFAULT;
        DllStorage storageClass = DllStorage.DEFAULT;
        boolean dsoLocal;

        void applyTo(GlobalValue global) {
            global.setLinkage(linkage == null ? Linkage.EXTERNAL : linkage);
            global.setVisibility(visibility);
            global.setDsoLocal(dsoLocal);
            global.setStorageClass(storageClass);
        }
    }

    private record Initializer(GlobalValue global, int offset) {}

    private record Body(Function function, List<Name> arguments, int offset) {}

    private final Parsers parsers;
    private final Lexer lexer;
    private final IrModule module;
    private final boolean targetIsFixed;
    private final List<Initializer> initializers = new ArrayList<>();
    private final List<Body> bodies = new ArrayList<>();
    private final Map<GlobalValue, AttributeParser.Unresolved> attributes = new LinkedHashMap<>();

    /** With {@code targetIsFixed}, the module keeps its triple and layout whatever the file says. */
    ModuleParser(Parsers parsers, boolean targetIsFixed) {
        this.parsers = parsers;
        this.lexer = parsers.lexer();
        this.module = parsers.module();
        this.targetIsFixed = targetIsFixed;
    }

    void parse() {
        lexer.rewind();
        while (lexer.token != Token.END) {
            entity();
        }
        parsers.types().finish();
        for (Map.Entry<GlobalValue, AttributeParser.Unresolved> entry : attributes.entrySet()) {
            GlobalValue global = entry.getKey();
            global.setAttributeList(
                    global.attributeList().withFunction(parsers.attributes().resolve(entry.getValue())));
        }
        for (Initializer initializer : initializers) {
            initialize(initializer);
        }
        parsers.metadata().resolveGlobals();
        parsers.types().refuseForeignTypes();
        for (Body body : bodies) {
            body(body);
        }
        parsers.types().finish();
        parsers.metadata().finish();
        parsers.undeclared().finish();
    }

    private void entity() {
        switch (lexer.token) {
            case METADATA_NUMBER -> parsers.metadata().definition();
            case METADATA_NAME -> parsers.metadata().namedDefinition(module);
            case LOCAL, NUMBERED_LOCAL -> parsers.types().definition();
            case GLOBAL, NUMBERED_GLOBAL -> variableOrAlias();
            case COMDAT -> comdat();
            default -> keywordEntity();
        }
    }

    private void keywordEntity() {
        if (lexer.accept("define")) {
            function(true);
        } else if (lexer.accept("declare")) {
            function(false);
        } else if (lexer.accept("attributes")) {
            parsers.attributes().groupDefinition();
        } else if (lexer.accept("target")) {
            target();
        } else if (lexer.accept("source_filename")) {
            lexer.expect(Token.EQUALS);
            module.setSourceFileName(lexer.take(Token.STRING));
        } else if (lexer.accept("module")) {
            lexer.expect("asm");
            String text = lexer.take(Token.STRING);
            module.setInlineAsm(module.inlineAsm() + text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n"));
        } else if (!lexer.skipUseListOrder()) {
            throw lexer.expected("'define', 'declare' or another top-level entity");
        }
    }

    private void target() {
        boolean triple = lexer.accept("triple");
        if (!triple) {
            lexer.expect("datalayout");
        }
        lexer.expect(Token.EQUALS);
        int start = lexer.start;
        String text = lexer.take(Token.STRING);
        if (targetIsFixed) {
            return;
        }
        if (triple) {
            module.setTriple(new Triple(text));
            return;
        }
        try {
            module.setDataLayout(text.isEmpty() ? DataLayout.of(module.triple()) : DataLayout.parse(text));
        } catch (IllegalArgumentException malformed) {
            throw lexer.errorAt(start, String.valueOf(malformed.getMessage()));
        }
    }

    private void comdat() {
        String name = lexer.take(Token.COMDAT);
        lexer.expect(Token.EQUALS);
        lexer.expect("comdat");
        module.comdats().put(name, lexer.take(Token.WORD));
    }

    private Prefix prefix() {
        Prefix prefix = new Prefix();
        prefix.linkage = lexer.keyword.linkage;
        if (prefix.linkage != null) {
            lexer.advance();
        }
        prefix.dsoLocal = !lexer.accept("dso_preemptable") && lexer.accept("dso_local");
        if (lexer.keyword.visibility != null) {
            prefix.visibility = lexer.take(lexer.keyword.visibility, "a visibility");
        }
        if (lexer.accept("dllimport")) {
            prefix.storageClass = DllStorage.DLLIMPORT;
        } else if (lexer.accept("dllexport")) {
            prefix.storageClass = DllStorage.DLLEXPORT;
        }
        return prefix;
    }

    private GlobalValue.UnnamedAddress unnamedAddress() {
        if (lexer.accept("unnamed_addr")) {
            return GlobalValue.UnnamedAddress.GLOBAL;
        }
        return lexer.accept("local_unnamed_addr") ? GlobalValue.UnnamedAddress.LOCAL : GlobalValue.UnnamedAddress.NONE;
    }

    private Name name(Token named, Token numbered) {
        Name name = new Name(
                lexer.token == named ? lexer.symbol : null, lexer.token == numbered ? lexer.number : -1, lexer.start);
        if (!lexer.accept(named)) {
            lexer.accept(numbered);
        }
        return name;
    }

    private void define(Name name, GlobalValue global) {
        global.setPosition(lexer.position(name.offset()));
        SymbolName symbol = name.symbol();
        if (symbol == null ? !parsers.constants().defineNumbered(name.number(), global) : symbol.global != null) {
            throw global.error("'@" + (symbol == null ? name.number() : name.text()) + "' is defined twice");
        }
        if (symbol != null) {
            symbol.global = global;
        }
    }

    private void variableOrAlias() {
        Name name = name(Token.GLOBAL, Token.NUMBERED_GLOBAL);
        lexer.expect(Token.EQUALS);
        Prefix prefix = prefix();
        String threadLocalModel = lexer.accept("thread_local") ? parenthesized(Token.WORD, "") : null;
        GlobalValue.UnnamedAddress unnamedAddress = unnamedAddress();
        GlobalValue global = lexer.accept("alias") ? alias(name) : variable(name, prefix, threadLocalModel);
        define(name, global);
        prefix.applyTo(global);
        global.setUnnamedAddress(unnamedAddress);
        while (lexer.accept(Token.COMMA)) {
            if (!property(global)) {
                throw lexer.expected("a property of a global, such as 'align'");
            }
        }
        attributes.put(global, parsers.attributes().functionAttributes());
    }

    private GlobalValue variable(Name name, Prefix prefix, @Nullable String threadLocalModel) {
        int addressSpace = parsers.types().addressSpace(0);
        boolean externallyInitialized = lexer.accept("externally_initialized");
        boolean constant = lexer.accept("constant");
        if (!constant && !lexer.accept("global")) {
            throw lexer.expected("'global' or 'constant'");
        }
        GlobalVariable variable =
                module.addVariable(name.text(), parsers.types().valueType(), addressSpace);
        variable.setConstant(constant);
        variable.setExternallyInitialized(externallyInitialized);
        variable.setThreadLocalModel(threadLocalModel);
        if (prefix.linkage != Linkage.EXTERNAL && prefix.linkage != Linkage.EXTERN_WEAK) {
            initializers.add(new Initializer(variable, lexer.start));
            parsers.constants().skip();
        }
        return variable;
    }

    private GlobalValue alias(Name name) {
        Type valueType = parsers.types().type();
        lexer.expect(Token.COMMA);
        int offset = lexer.start;
        Type pointer = lexer.keyword.opcode != null ? Type.PTR : parsers.types().valueType();
        if (!pointer.isPointer()) {
            throw lexer.errorAt(offset, "an alias must name a pointer");
        }
        GlobalAlias alias =
                module.addAlias(name.text(), valueType, module.constants().poison(pointer));
        initializers.add(new Initializer(alias, offset));
        parsers.constants().skip();
        return alias;
    }

    private void initialize(Initializer initializer) {
        lexer.seek(initializer.offset());
        ConstantParser constants = parsers.constants();
        if (initializer.global() instanceof GlobalVariable variable) {
            variable.setInitializer(constants.constant(variable.valueType()));
        } else if (initializer.global() instanceof GlobalAlias alias) {
            alias.setAliasee(
                    lexer.keyword.opcode != null
                            ? constants.expression(lexer.keyword.opcode)
                            : constants.typedConstant());
        }
    }

    /** Reads one of the properties that follow an initializer or a signature, if one comes next. */
    private boolean property(GlobalValue global) {
        if (lexer.token == Token.METADATA_NAME) {
            List<Attachment> attachments = new ArrayList<>(global.attachments());
            attachments.add(parsers.metadata().attachment());
            global.setAttachments(attachments);
        } else if (lexer.accept("align")) {
            global.setAlignment(lexer.alignment());
        } else if (lexer.accept("section")) {
            global.setSection(lexer.take(Token.STRING));
        } else if (lexer.accept("comdat")) {
            global.setComdat(parenthesized(Token.COMDAT, global.name()));
        } else {
            return skipForeignProperty();
        }
        return true;
    }

    /** These mean something only to CPUs' linkers, collectors and sanitizers, or to exceptions, which are errors where thrown. */
    private boolean skipForeignProperty() {
        if (lexer.accept("personality")) {
            parsers.types().valueType();
            parsers.constants().skip();
        } else if (lexer.accept("gc") || lexer.accept("partition") || lexer.accept("code_model")) {
            lexer.expect(Token.STRING);
        } else if (lexer.accept("prefalign")) {
            lexer.skipBalanced();
        } else {
            return lexer.accept("no_sanitize_address")
                    || lexer.accept("no_sanitize_hwaddress")
                    || lexer.accept("sanitize_memtag")
                    || lexer.accept("sanitize_address_dyninit");
        }
        return true;
    }

    private String parenthesized(Token token, String otherwise) {
        if (!lexer.accept(Token.OPEN_PARENTHESIS)) {
            return otherwise;
        }
        String text = lexer.take(token);
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return text;
    }

    private void function(boolean hasBody) {
        List<Attachment> attachments = new ArrayList<>();
        while (!hasBody && lexer.token == Token.METADATA_NAME) {
            attachments.add(parsers.metadata().attachment());
        }
        Prefix prefix = prefix();
        CallingConvention convention = hasBody
                ? parsers.attributes().callingConvention()
                : parsers.attributes().declaredConvention();
        AttributeSet resultAttributes = parsers.attributes().valueAttributes();
        Type returnType = parsers.types().type();
        if (lexer.token != Token.GLOBAL && lexer.token != Token.NUMBERED_GLOBAL) {
            throw lexer.expected("the name of the function");
        }
        Name name = name(Token.GLOBAL, Token.NUMBERED_GLOBAL);
        List<Name> arguments = new ArrayList<>();
        List<AttributeSet> parameterAttributes = new ArrayList<>();
        FunctionType type = signature(returnType, arguments, parameterAttributes);
        GlobalValue.UnnamedAddress unnamedAddress = unnamedAddress();
        Function function = module.addFunction(
                name.text(),
                type,
                parsers.types().addressSpace(module.dataLayout().programAddressSpace()));
        define(name, function);
        prefix.applyTo(function);
        function.setCallingConvention(convention);
        function.setUnnamedAddress(unnamedAddress);
        function.setAttachments(attachments);
        function.setAttributeList(new AttributeList(AttributeSet.EMPTY, resultAttributes, parameterAttributes));
        functionProperties(function, hasBody);
        if (hasBody) {
            if (lexer.token != Token.OPEN_BRACE) {
                throw lexer.expected("'{'");
            }
            bodies.add(new Body(function, arguments, lexer.start));
            lexer.skipBraces();
        }
    }

    private void functionProperties(Function function, boolean hasBody) {
        AttributeParser.Unresolved written = parsers.attributes().functionAttributes();
        // After a declaration, a metadata name starts the next entity.
        while ((hasBody || lexer.token != Token.METADATA_NAME) && property(function)) {
            written = written.plus(parsers.attributes().functionAttributes());
        }
        attributes.put(function, written);
    }

    private FunctionType signature(Type returnType, List<Name> names, List<AttributeSet> parameterAttributes) {
        lexer.expect(Token.OPEN_PARENTHESIS);
        List<Type> parameters = new ArrayList<>();
        boolean variadic = false;
        if (lexer.token != Token.CLOSE_PARENTHESIS) {
            do {
                variadic = lexer.accept(Token.ELLIPSIS);
                if (!variadic) {
                    parameters.add(parsers.types().valueType());
                    parameterAttributes.add(parsers.attributes().valueAttributes());
                    names.add(name(Token.LOCAL, Token.NUMBERED_LOCAL));
                }
            } while (!variadic && lexer.accept(Token.COMMA));
        }
        lexer.expect(Token.CLOSE_PARENTHESIS);
        return module.types().function(returnType, parameters, variadic);
    }

    private void body(Body body) {
        LocalScope scope = new LocalScope(lexer, body.function());
        for (Argument argument : body.function().arguments()) {
            Name name = body.arguments().get(argument.index());
            scope.define(name.symbol(), name.number(), argument, name.offset());
        }
        lexer.seek(body.offset());
        new BodyParser(parsers, body.function(), scope).parse();
    }
}
