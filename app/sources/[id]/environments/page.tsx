import { GitBranch, Rocket, Undo2 } from 'lucide-react'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { DiffView } from '@/components/builder/history/diff-view'
import { EnvironmentCard } from '@/components/environments/environment-card'
import { VersionChoice } from '@/components/environments/version-choice'
import { Age } from '@/components/runs/run-status'
import { SourcePage } from '@/components/shell/source-page'
import { ActionButton } from '@/components/ui/action-button'
import { Badge } from '@/components/ui/badge'
import { LinkButton } from '@/components/ui/button'
import { Card, CardNote, Title } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { getSourceVersion } from '@/lib/store/sources'
import { deployVersion } from './actions'

const MOST_VERSIONS = 50

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Environments of ${(await pageSource((await params).id)).name}` }
}

export default async function EnvironmentsPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const { id, deployedVersion, deployedAt } = source
  const settings = `/sources/${id}?page=params`
  if (!source.hasEnvironments)
    return (
      <SourcePage source={source} current="environments">
        <EmptyState
          icon={<GitBranch />}
          title="This source has one environment"
          action={<LinkButton href={settings}>Add one in the builder</LinkButton>}
        >
          Each version goes into production as it is saved. With a development environment, you try a version first and
          deploy it when it is right.
        </EmptyState>
      </SourcePage>
    )

  const versions = Array.from({ length: Math.min(source.version, MOST_VERSIONS) }, (_, age) => source.version - age)
  const asked = Number((await searchParams).version)
  const read = async (version: number) => ({ version, text: (await getSourceVersion(id, version)) ?? '' })
  const latest = { version: source.version, text: source.yaml }
  const [chosen, deployed] = await Promise.all([
    versions.includes(asked) ? read(asked) : latest,
    deployedVersion === null ? undefined : read(deployedVersion),
  ])
  const isLive = chosen.version === deployedVersion
  const isBack = chosen.version < (deployedVersion ?? 0)
  const controls = (
    <>
      <VersionChoice versions={versions} value={chosen.version} deployed={deployedVersion} />
      <ActionButton
        variant="primary"
        icon={isBack ? <Undo2 /> : <Rocket />}
        isDisabled={isLive}
        action={deployVersion}
        input={{ id, version: chosen.version }}
      >
        {isBack ? 'Roll back to' : 'Deploy'} version {chosen.version}
      </ActionButton>
    </>
  )
  const inProduction = deployedAt ? (
    <>
      <span className="text-xs text-faint">
        deployed <Age since={deployedAt.toISOString()} />
      </span>
      <Badge tone="accent">Version {deployedVersion}</Badge>
    </>
  ) : (
    <Badge tone="warn">Nothing deployed</Badge>
  )
  return (
    <SourcePage source={source} current="environments">
      <Title
        title="Environments"
        detail="Development runs the latest version. Production, and every schedule, runs the one that was deployed."
      >
        <LinkButton href={settings} prefetch={false}>
          Edit their settings
        </LinkButton>
      </Title>
      <div className="grid gap-4 lg:grid-cols-2">
        <EnvironmentCard
          sourceId={id}
          environment="development"
          current={latest}
          next={latest}
          status={<Badge tone="accent">Version {latest.version}</Badge>}
        />
        <EnvironmentCard
          sourceId={id}
          environment="production"
          current={deployed ?? chosen}
          next={chosen}
          status={inProduction}
        />
      </div>
      <Card title="Changes to deploy" aside={controls}>
        {isLive ? (
          <CardNote>Production runs version {chosen.version}. Choose another to see what it would change.</CardNote>
        ) : (
          <div className="flex max-h-[32rem] flex-col">
            <DiffView before={deployed?.text ?? ''} after={chosen.text} />
          </div>
        )}
      </Card>
    </SourcePage>
  )
}
