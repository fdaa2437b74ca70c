<!-- Hadoop's own commands need this file. With no setting in it, their paths are local files. -->
<configuration/>
