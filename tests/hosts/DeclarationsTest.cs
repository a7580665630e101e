// QkCore.cs: that every import resolves, and that strings and callbacks cross.
using System;
using System.IO;
using System.Runtime.InteropServices;
using QkCore;
using static QkCore.Native;

unsafe class DeclarationsTest
{
    static void Expect(bool condition)
    {
        if (!condition) throw new Exception("not as expected");
    }

    static void Main()
    {
        Marshal.PrelinkAll(typeof(Native));
        Expect(qkc_version() == QKC_VERSION && qkc_is_compatible(QKC_VERSION) == 1);
        Expect(QKC_LAST + 1 == UIntPtr.Zero);

        qkc_context* context;
        qkc_archive* archive;
        qkc_object* root;
        UIntPtr length;
        Expect(qkc_context_new(&context, null) == QKC_OK);
        Expect(qkc_archive_new(context, QKC_FORMAT_QUARK_BINARY, &archive, null) == QKC_OK);
        Expect(qkc_archive_root(archive, &root, null) == QKC_OK);
        Expect(qkc_object_set(root, "name", "\u00e9\0x", null) == QKC_OK);
        byte* text = stackalloc byte[8];
        Expect(qkc_object_get(root, "name", text, (UIntPtr)8, &length, null) == QKC_OK);
        Expect((int)length == 4 && text[0] == 0xC3 && text[3] == 'x');

        ulong reported = 0;
        qkc_progress_fn progress = (user, done, total) => { reported = done; return 0; };
        var options = new qkc_save_options
        {
            size = (UIntPtr)sizeof(qkc_save_options),
            progress = Marshal.GetFunctionPointerForDelegate(progress),
        };
        Expect(qkc_archive_save_as(archive, "\u5730.qkm", &options, null) == QKC_OK);
        GC.KeepAlive(progress);
        long written = 0;
        qkc_write_fn write = (user, data, size) => { written += (long)size; return 0; };
        Expect(qkc_archive_write(archive, write, null, null, null) == QKC_OK);
        Expect(written == new FileInfo("\u5730.qkm").Length && written == (long)reported);
        try
        {
            qkc_archive_save_as(archive, "cut\0short", null, null);
            Expect(false);
        }
        catch (ArgumentException)
        {
        }
        qkc_object_free(root);
        qkc_archive_free(archive);
        qkc_context_free(context);
    }
}
