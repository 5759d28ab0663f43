package dev.wavesmith.amdgpu.compiler.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.text.IrReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckLoweringTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        add i32 %x, 1                                              | nothing
        add <2 x i16> zeroinitializer, zeroinitializer             | nothing
        load <4 x i32>, ptr %p                                     | nothing
        udiv i32 %x, %x                                            | 'udiv'
        add i8 1, 2                                                | 'add' on i8
        icmp eq i1 true, false                                     | 'icmp' on i1
        add <2 x i32> zeroinitializer, zeroinitializer             | 'add' on <2 x i32>
        load i24, ptr %p                                           | an access of 3 bytes
        load i32, ptr addrspace(3) @tile                           | an LDS variable
        add i32 %x, ptrtoint (ptr @f to i32)                       | a constant expression
        extractelement <2 x i32> zeroinitializer, i32 %x           | a variable index
        """)
    void namesWhatIsLeft(String instruction, String expected) {
        String text = "@tile = addrspace(3) global i32 poison\n" + "define void @f(i32 %x, ptr %p) {\n%r = "
                + instruction + "\nret void\n}";
        Function function =
                new IrReader(SourceFile.of("f.ll", text)).read().definitions().getFirst();
        String found = "lowering has left nothing in 'f'";
        try {
            new CheckLowering(Target.parse("gfx1100", "")).run(function);
        } catch (CompileException e) {
            found = e.diagnostic().message();
        }
        assertEquals("lowering has left " + expected + " in 'f'", found);
    }
}
