exports_files(["embed_cl.awk"])
