# Mounts the archives beside the project, reads a map, and spawns a CoreObject.
extends SceneTree

const MODE_CORE = 2

func _init():
	var core = preload("res://QkCore.gdns").new()
	core.mount_archives_in(ProjectSettings.globalize_path("res://"))

	var lights = core.open("maps/start.qkm").find("worldspawn:b/Lights:g")
	for index in lights.get_child_count():
		var light = lights.get_child(index)
		var origin = light.get_floats("origin")
		print(light.get_name(), " at ", Vector3(origin[0], origin[1], origin[2]))

	core.load_types(ProjectSettings.globalize_path("res://types.json"))
	core.use_templates()
	var hat = core.spawn(100)
	hat.set_specific("m_location", Vector3(120, -40, 8))
	var received = core.decode(hat.encode(MODE_CORE, 0), MODE_CORE, 0)
	print("a hat at ", received.get_text("m_location"))
	quit()
