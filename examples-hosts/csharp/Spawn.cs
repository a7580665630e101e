// Reads a file from a PAK, and spawns a CoreObject as a server would.
using System;
using System.Runtime.InteropServices;
using System.Text;
using QkCore;
using static QkCore.Native;

unsafe class Spawn
{
    static void Check(int status, qkc_error** error)
    {
        if (status == QKC_OK) return;
        byte* text = *error != null ? qkc_error_message(*error) : qkc_status_name(status);
        string message = Marshal.PtrToStringUTF8((IntPtr)text);
        qkc_error_free(*error);
        throw new InvalidOperationException(message);
    }

    static void Main()
    {
        qkc_error* error;
        qkc_context* context = null;
        qkc_archive* pak = null;
        qkc_object* root = null, config = null, hat = null;
        qkc_bytes* bytes = null;
        qkc_game* game = null;
        qkc_buffer* buffer = null;
        try
        {
            qkc_view view;
            Check(qkc_context_new(&context, &error), &error);
            Check(qkc_archive_open(context, "pak0.pak", null, &pak, &error), &error);
            Check(qkc_archive_root(pak, &root, &error), &error);
            Check(qkc_object_entry(root, "default.cfg", &config, &error), &error);
            Check(qkc_object_content(config, &bytes, &error), &error);
            Check(qkc_bytes_view(bytes, &view, &error), &error);
            Console.Write(Encoding.UTF8.GetString(view.data, (int)view.length));

            var wire = new qkc_wire { size = (UIntPtr)sizeof(qkc_wire), mode = QKC_MODE_CORE };
            qkc_core_header header;
            Check(qkc_context_load_types(context, "types.json", &error), &error);
            Check(qkc_game_new(context, &game, &error), &error);
            Check(qkc_game_open_install(game, ".", &error), &error);
            Check(qkc_game_spawn(game, 100, null, &hat, &error), &error);
            Check(qkc_object_set(hat, "m_location", "120 -40 8", &error), &error);
            Check(qkc_buffer_new(&buffer, &error), &error);
            Check(qkc_buffer_encode(buffer, hat, &wire, &error), &error);
            Check(qkc_buffer_header(buffer, &header, &error), &error);
            Console.WriteLine("template {0} has core ID {1}", header.template_id, header.core_id);
        }
        finally
        {
            qkc_buffer_free(buffer);
            qkc_object_free(hat);
            qkc_game_free(game);
            qkc_bytes_free(bytes);
            qkc_object_free(config);
            qkc_object_free(root);
            qkc_archive_free(pak);
            qkc_context_free(context);
        }
    }
}
